// A person in the map editor, with a mouse or with fingers.

import { expect, type Locator } from '@playwright/test';
import type { Player } from './player.ts';

type Cell = [col: number, row: number];

export class Drawer {
  /** The drawing's, in cells. A cell means the place where it is while the whole drawing is shown. */
  size: Cell = [25, 19];
  readonly board: Locator;
  readonly #player: Player;
  readonly #fingers: boolean;

  constructor(player: Player, fingers = false) {
    this.board = player.page.getByRole('application');
    this.#player = player;
    this.#fingers = fingers;
  }

  /** Signs, tools and symmetries. */
  async choose(...names: string[]): Promise<void> {
    for (const name of names) await this.#player.page.getByRole('radio', { name, exact: true }).check();
  }

  async drag(from: Cell, to = from): Promise<void> {
    if (this.#fingers) return this.touch([from], [to]);
    const { mouse } = this.#player.page;
    const [start, end] = await this.#places([from, to]);
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y);
    await mouse.up();
  }

  /** Puts a finger on each of `from`, and moves them to `to`. */
  async touch(from: Cell[], to: Cell[]): Promise<void> {
    const { page } = this.#player;
    const devtools = await page.context().newCDPSession(page);
    for (const [type, cells] of [
      ['touchStart', from],
      ['touchMove', to],
      ['touchEnd', []],
    ] as const)
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: await this.#places(cells) });
    await devtools.detach();
  }

  async text(): Promise<string> {
    await this.#player.button('Map as text').click();
    const text = await this.#player.page.locator('pre').textContent();
    await this.#player.button('Close').click();
    return text;
  }

  /** Leaves the round of "Try it". Somebody who happens to have scored is asked first. */
  async endTrial(): Promise<void> {
    const question = this.#player.button('Leave anyway');
    await this.#player.button('Menu').click();
    await this.#player
      .button(/^Leave room|editor/)
      .last()
      .click();
    await expect(question.or(this.board)).toBeVisible();
    if (await question.isVisible()) await question.click();
    await expect(this.board).toBeVisible();
  }

  async #places(cells: readonly Cell[]) {
    await this.board.evaluate((board) => board.scrollIntoView({ block: 'center' }));
    const [{ x, y, width, height }, [across, down]] = [await this.board.boundingBox(), this.size];
    const scale = Math.min(width / across, height / down);
    return cells.map(([col, row], id) => ({
      id,
      x: x + width / 2 + (col + 0.5 - across / 2) * scale,
      y: y + height / 2 + (row + 0.5 - down / 2) * scale,
    }));
  }
}
