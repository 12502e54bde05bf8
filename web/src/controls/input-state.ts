// The input state that all devices write to: the device in use, the aim, and buffered presses.

import { signal } from '@preact/signals-core';
import { DimSwitch } from './dim.ts';

export type Device = 'keyboard' | 'touch' | 'gamepad';
export type Button = 'throw' | 'dash' | 'flare';

/** How a throw finds its direction. A number is a stick's angle, to which aim assist is applied. */
export type Aim = 'travel' | 'pointer' | 'nearest' | number;

/**
 * A press counts for this many steps, however short it was. So none falls between two steps, and
 * one that comes just before a cooldown ends still works. Every cooldown is longer, so none works twice.
 */
const PRESS_STEPS = 8;

export class InputState {
  /** The device that was used last. */
  readonly device = signal<Device>(
    globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard',
  );
  /** False outside a round. Devices then take no new presses, but still follow what is held. */
  active = false;
  /** The aim of the latest throw. */
  aim: Aim = 'travel';
  readonly dim = new DimSwitch();
  readonly #left: Record<Button, number> = { throw: 0, dash: 0, flare: 0 };

  press(button: Button): void {
    if (this.active) this.#left[button] = PRESS_STEPS;
  }

  throw(aim: Aim): void {
    this.aim = aim;
    this.press('throw');
  }

  /** Forgets the buffered presses. */
  clear(): void {
    this.#left.throw = this.#left.dash = this.#left.flare = 0;
    this.dim.clear();
  }

  /** Whether the button counts as pressed in this step. Call it once a step, as it uses up the press. */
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
