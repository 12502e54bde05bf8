// A person at a browser that WebDriver drives. Keys and clicks enter through the browser's own input handling.

import { expect } from '@playwright/test';
import { By, Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import { Pilot } from '../rig/pilot.ts';
import type { PlayerDetails, Site } from '../rig/site.ts';
import type { BrowserProxy } from './proxy.ts';

/** WebKit's driver keeps track of only one letter at a time, and never lets go of the other. It can hold two arrows. */
const ARROWS = { w: Key.ARROW_UP, a: Key.ARROW_LEFT, s: Key.ARROW_DOWN, d: Key.ARROW_RIGHT };

export class Player {
  readonly name: string;
  readonly driver: WebDriver;
  readonly proxy: BrowserProxy;
  readonly pilot: Pilot;
  readonly #server: Site;

  constructor(name: string, driver: WebDriver, proxy: BrowserProxy, server: Site) {
    this.name = name;
    this.driver = driver;
    this.proxy = proxy;
    this.#server = server;
    this.pilot = new Pilot({
      onMessage: (listener) => proxy.listeners.push(listener),
      changeKeys: (up, down) => {
        const actions = driver.actions({ async: true });
        for (const key of up) actions.keyUp(ARROWS[key]);
        // WebKit's driver does not repeat a key that is held, so it is pressed anew.
        for (const key of down) actions.keyUp(ARROWS[key]).keyDown(ARROWS[key]);
        return actions.perform();
      },
    });
  }

  /** Opens an address, which may be relative to the server's. */
  goto(address: string): Promise<void> {
    return this.driver.get(new URL(address, this.#server.url).href);
  }

  /** Opens a page that asks for a name, and types it. */
  async open(address = ''): Promise<void> {
    await this.goto(address);
    await this.#use(By.id('name'), async (box) => {
      await box.sendKeys(Key.CONTROL, 'a');
      await box.sendKeys(this.name);
      expect(await box.getProperty('value')).toBe(this.name);
    });
  }

  /** Types into the chat's box, which must be on screen. */
  say(text: string): Promise<void> {
    return this.#use(By.css('input[aria-label=Chat]'), (box) => box.sendKeys(text, Key.RETURN));
  }

  /** Clicks the button with this text. */
  press(name: string): Promise<void> {
    return this.#use(By.xpath(`//button[normalize-space()="${name}"]`), (button) => button.click());
  }

  /** The text of the elements that a CSS selector matches. */
  text(selector: string): Promise<string> {
    return this.driver.executeScript(
      (selector: string) =>
        Array.from(document.querySelectorAll(selector), (it) => it.textContent).join('\n'),
      selector,
    );
  }

  async sees(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(() => this.text(selector), { intervals: [200] }).toMatch(text);
  }

  /** The code of the room in the address bar. */
  async code(): Promise<string> {
    return (await this.driver.getCurrentUrl()).split('/r/')[1] ?? '';
  }

  /** Waits until the round is on, and its clock is on screen. */
  async playing(): Promise<void> {
    await this.sees('[role=timer][aria-label="Time left"]', /\d/);
    const code = await this.code();
    await expect.poll(async () => (await this.#server.room(code)).phase).toBe('play');
  }

  /** This player as the server has it. */
  async onServer(): Promise<PlayerDetails | undefined> {
    return (await this.#server.room(await this.code())).players.find(({ name }) => name === this.name);
  }

  /** Tries until the element is there and takes the action, as it may still be coming in or be drawn anew. */
  async #use(locator: By, action: (element: WebElement) => Promise<void>): Promise<void> {
    await expect(async () => action(await this.driver.findElement(locator))).toPass({
      intervals: [200],
      timeout: 60_000,
    });
  }
}
