/**
 * What the player wants in one step, whatever the device. Angles are radians, clockwise on screen
 * from east, as `Math.atan2(dy, dx)` gives them.
 */
export interface Intent {
  /** The direction of travel, or null to stand still. */
  heading: number | null;
  /** The direction of a throw, or null for the direction of travel. */
  aim: number | null;
  throw: boolean;
  dash: boolean;
  flare: boolean;
  dim: boolean;
}

export const STILL: Readonly<Intent> = {
  heading: null,
  aim: null,
  throw: false,
  dash: false,
  flare: false,
  dim: false,
};
