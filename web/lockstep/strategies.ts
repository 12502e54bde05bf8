// Ways to play, from what is on the screen alone.

import { CELL, hedge } from '../../shared/motion/motion.ts';
import type { Scene } from '../src/play/scene.ts';
import { distance, type Point } from '../src/play/steps.ts';

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The heading that leads round the hedges to the nearest of some goals. */
export function towards({ own, arena: { grid } }: Scene, goals: Point[]): number | null {
  const cellOf = ({ x, y }: Point) => Math.floor(y / CELL) * grid.width + Math.floor(x / CELL);
  const goalIn = new Map(goals.map((goal) => [cellOf(goal), goal]));
  // Each cell that has been reached, with the centre of the first cell on the way to it.
  const reached = new Map([[cellOf(own), null]]);
  for (const [cell, first] of reached) {
    if (goalIn.has(cell)) return bearing(own, first ?? goalIn.get(cell));
    for (const [dx, dy] of SIDES) {
      const [col, row] = [(cell % grid.width) + dx, Math.floor(cell / grid.width) + dy];
      const centre = { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
      if (!hedge(grid, col, row) && !reached.has(cellOf(centre)))
        reached.set(cellOf(centre), first ?? centre);
    }
  }
  return null;
}

/** Gathers, and dashes whenever it can. */
export function gather(scene: Scene) {
  return { heading: towards(scene, scene.sparks), dash: true };
}

/** Walks to a point, and stays. */
export function standAt(point: Point) {
  return (scene: Scene) => ({ heading: distance(scene.own, point) < 200 ? null : towards(scene, [point]) });
}

/** Walks to a point, and then round and round it at full speed. */
export function circle(centre: Point, radius: number) {
  return (scene: Scene) => {
    const out = distance(scene.own, centre) / radius;
    if (out > 1.5) return { heading: towards(scene, [centre]) };
    return { heading: bearing(centre, scene.own) + Math.PI / 2 + (out - 0.7) * 1.5 };
  };
}
