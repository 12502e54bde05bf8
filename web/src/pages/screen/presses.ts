// Turns what a gamepad holds down into single presses, for joining and for the screens between rounds.

import { LEFT, type Pad, RIGHT } from '../../controls/gamepad.ts';

/** How far the left stick must lean to count as the D-pad. */
const LEAN = 0.6;

export class Presses {
  /** When each button that is down was pressed. */
  #since = new Map<number, number>();

  /** Returns the buttons that have gone down since the previous call. */
  read({ buttons, axes: [lean = 0] }: Pad, now: number): number[] {
    const down = buttons.flatMap(({ pressed }, button) => (pressed ? button : []));
    if (Math.abs(lean) > LEAN) down.push(lean < 0 ? LEFT : RIGHT);
    const before = this.#since;
    this.#since = new Map(down.map((button) => [button, before.get(button) ?? now]));
    return [...this.#since.keys()].filter((button) => !before.has(button));
  }

  /** Whether a button has been held for some milliseconds, by a press that began after a moment. */
  held(button: number, ms: number, after: number, now: number): boolean {
    const since = this.#since.get(button) ?? now;
    return since > after && now - since >= ms;
  }
}
