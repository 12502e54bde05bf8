// Dimming is held, or else switched on and off: by those who cannot hold a key, and on a touch screen, where both
// thumbs are busy.

import type { Cover } from '../play/scene.ts';
import { stored } from '../storage/stored.ts';

/** True when a press of the key or the bumper switches dimming on, and another off. */
export const dimToggles = stored('dimToggles', false, (value) => typeof value === 'boolean');

/** A touch that lasts longer than this was a hold, and dims only until it ends. */
const TAP_MS = 350;

export class DimSwitch {
  #on = false;
  #touchedAt = 0;
  #wasClosed = false;

  /** Whether to dim. `held` is whether a key or the bumper is down. */
  read(held: boolean): boolean {
    return this.#on || (held && !dimToggles.peek());
  }

  /** A key or the bumper has gone down. */
  press(): void {
    this.#on = dimToggles.peek() && !this.#on;
  }

  flip(): void {
    this.#on = !this.#on;
  }

  /** A finger has landed on the button. Times are in milliseconds. */
  touch(now: number): void {
    this.#touchedAt = now;
    this.flip();
  }

  lift(now: number): void {
    if (now - this.#touchedAt > TAP_MS) this.clear();
  }

  /** Whatever opens the shutters switches dimming off, so that the player can gather what an ambush has spilled. */
  follow({ closed, mayDim, wait }: Cover): void {
    if (!mayDim || (this.#wasClosed && wait > 0)) this.clear();
    this.#wasClosed = closed;
  }

  clear(): void {
    this.#on = false;
  }
}
