// Play measures time in steps, with fractions, and positions between steps by blending.

import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';

export const STEP_MS = 1000 / STEPS_PER_SECOND;

export interface Point {
  x: number;
  y: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The point that lies `part` of the way from `a` to `b`. */
export function blend(a: Point, b: Point, part: number): Point {
  return { x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
