// A person at a browser, who finds things by role and name as a screen reader would.

import { expect, type Locator, type Page } from '@playwright/test';
import type { PlayerDetails, Site } from './site.ts';

export class Player {
  readonly page: Page;
  readonly name: string;
  readonly #server: Site;

  constructor(page: Page, name: string, server: Site) {
    this.page = page;
    this.name = name;
    this.#server = server;
  }

  /** The code of the room in the address bar. */
  get code(): string {
    return this.page.url().split('/r/')[1] ?? '';
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name });
  }

  box(name: string): Locator {
    return this.page.getByRole('textbox', { name });
  }

  heading(name: string | RegExp): Locator {
    return this.page.getByRole('heading', { name, level: 1 });
  }

  get messages(): Locator {
    return this.page.getByRole('log');
  }

  /** The round's clock, which is on screen from the countdown until the results. */
  get clock(): Locator {
    return this.page.getByRole('timer', { name: 'Time left' });
  }

  /** Opens a page, and fills in the name if it is a page that asks for one. */
  async open(path = ''): Promise<void> {
    await this.page.goto(path || './');
    if (path === '' || path.startsWith('r/')) await this.box('Name').fill(this.name);
  }

  /** Presses Play, and waits until the lantern can be steered. */
  async play(): Promise<void> {
    await this.open();
    await this.button('Play').click();
    await this.playing();
  }

  /** Presses "Host a game", and returns the lobby's code. */
  async host(): Promise<string> {
    await this.open();
    await this.button('Host a game').click();
    await this.admitted();
    return this.code;
  }

  /** Follows an invite, and presses Join. It does not wait, as the answer may be a refusal. */
  async knock(code: string): Promise<void> {
    await this.open(`r/${code}`);
    await this.button('Join').click();
  }

  async join(code: string): Promise<void> {
    await this.knock(code);
    await this.admitted();
  }

  /** Waits until a room is on screen, in any phase. */
  async admitted(): Promise<void> {
    await expect(this.button('Menu')).toBeVisible();
  }

  /** Waits until the arena is drawn and the round is on. */
  async playing(): Promise<void> {
    await expect(this.clock).toBeVisible();
    await expect(this.page.locator('#stage.lit')).toBeAttached();
    await expect.poll(async () => (await this.#server.room(this.code)).phase).toBe('play');
  }

  /** Leaves a round by its menu, which must be open. Somebody who happens to have scored is asked first. */
  async leaveRound(press = (button: Locator) => button.click()): Promise<void> {
    const [question, home] = [this.button('Leave anyway'), this.button('Host a game')];
    await press(this.button('Leave room'));
    await expect(question.or(home)).toBeVisible();
    if (await question.isVisible()) await press(question);
    await expect(home).toBeVisible();
  }

  async say(text: string): Promise<void> {
    await this.box('Chat').fill(text);
    await this.box('Chat').press('Enter');
  }

  /** This player as the server has it: position, host, connected. */
  async onServer(): Promise<PlayerDetails> {
    const found = (await this.#server.room(this.code)).players.find(({ name }) => name === this.name);
    if (!found) throw new Error(`${this.name} has no seat in room ${this.code}`);
    return found;
  }
}
