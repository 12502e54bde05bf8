// What counts as a crowd, in which the picture says less about others and more about the player.

import { CELL } from '../../../shared/motion/motion.ts';
import type { Scene } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import type { Stage } from './stage.ts';

const MOST_IN_VIEW = 5;

/** In cells. A label comes back further out than it went, so that it does not flicker. */
const CLOSE = 2.2;
const APART = 3;
const NEIGHBOURS = 2;

export function inCrowd({ camera }: Stage, { lanterns }: Scene): boolean {
  return lanterns.filter(({ x, y }) => camera.sees(x / CELL, y / CELL, 0)).length > MOST_IN_VIEW;
}

/** Whether a lantern is in a knot, where names would cover each other and the fight. */
export function isInKnot(one: Point, all: Iterable<Point>, wasInKnot: boolean): boolean {
  const reach = wasInKnot ? APART : CLOSE;
  let near = 0;
  for (const other of all) if (other !== one && Math.hypot(other.x - one.x, other.y - one.y) < reach) near++;
  return near >= NEIGHBOURS;
}
