// What the devices have in common: each tells the same Hands what the player is doing.

import { signal } from '@preact/signals-core';

export type Device = 'keyboard' | 'touch' | 'gamepad';
export type Button = 'throw' | 'dash' | 'flare';

/** How a throw finds its direction. An angle is a stick's, and is helped on to a target near it. */
export type Aim = 'travel' | 'pointer' | 'nearest' | number;

/**
 * A press counts for this many steps, however short it was. So none falls between two steps, and
 * one that comes just before a cooldown ends still works. Every cooldown is longer, so none works twice.
 */
const PRESS_STEPS = 8;

export class Hands {
  /** The one that was used last. */
  readonly device = signal<Device>(
    globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard',
  );
  /** That of the latest throw. */
  aim: Aim = 'travel';
  readonly #left: Record<Button, number> = { throw: 0, dash: 0, flare: 0 };

  press(button: Button): void {
    this.#left[button] = PRESS_STEPS;
  }

  throw(aim: Aim): void {
    this.aim = aim;
    this.press('throw');
  }

  /** Whether a press counts in this step. Ask once a step. */
  take(button: Button): boolean {
    const left = this.#left[button];
    this.#left[button] = Math.max(left - 1, 0);
    return left > 0;
  }
}

/** The direction of a stick, or null while it is within `slack` of its centre. */
export function direction(x: number, y: number, slack = 0): number | null {
  return Math.hypot(x, y) > slack ? Math.atan2(y, x) : null;
}
