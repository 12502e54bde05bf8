// Gamepads, by the standard mapping. They send no events, so they are polled on each frame.

import { direction, type InputState } from './input-state.ts';

export const [A, B, X, Y, LEFT_BUMPER, BACK, START] = [0, 1, 2, 3, 4, 8, 9] as const;
export const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15] as const;
/** X, the right bumper and the right trigger. */
const THROWS = [X, 5, 7];
/** The dead zone: a worn stick does not come back to the very centre. */
const SLACK = 0.3;

/** As much of a gamepad as steering needs. */
export interface Pad {
  axes: readonly number[];
  buttons: readonly { pressed: boolean }[];
}

export function connected(): Gamepad[] {
  try {
    // Wheels, pedals and the like have no mapping, and rest with an axis at one end: they would steer for ever.
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard');
  } catch {
    // Some browsers keep gamepads from plain http, and from a page in a frame.
    return [];
  }
}

export class Gamepads {
  heading: number | null = null;
  aiming: number | null = null;
  dimming = false;

  /** The first of `pads` that is being touched steers. */
  poll(inputState: InputState, pads: readonly Pad[] = connected()): void {
    const wasDimming = this.dimming;
    this.release();
    for (const { axes, buttons } of pads) {
      const down = (button: number) => Number(buttons[button]?.pressed ?? false);
      const stick = (axis: number) => direction(axes[axis] ?? 0, axes[axis + 1] ?? 0, SLACK);
      const heading = stick(0) ?? direction(down(RIGHT) - down(LEFT), down(DOWN) - down(UP));
      if (heading === null && stick(2) === null && !buttons.some((button) => button.pressed)) continue;
      inputState.device.value = 'gamepad';
      this.heading = heading;
      this.aiming = stick(2);
      if (THROWS.some(down)) inputState.throw(this.aiming ?? 'nearest');
      if (down(A)) inputState.press('dash');
      if (down(B)) inputState.press('flare');
      this.dimming = down(LEFT_BUMPER) === 1;
      if (this.dimming && !wasDimming) inputState.dim.press();
      return;
    }
  }

  release(): void {
    this.heading = this.aiming = null;
    this.dimming = false;
  }
}
