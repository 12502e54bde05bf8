// The light of all of a map's lamps, with the hedges' shadows. It never changes, so it is one picture, however many there are.

import { CELL, type Grid, LAMP_RADIUS, Terrain, terrainOf } from '../../../../shared/motion/motion.ts';
import { bake, boxed, newBrush, type Stamp } from '../art/stamp.ts';
import { faded, oval, radial } from '../art/strokes.ts';
import { outlineShadows } from '../shadows.ts';

/** Pixels for each cell. */
const DENSITY = 8;
const RADIUS = LAMP_RADIUS / CELL;
/** From the lamp outwards. It ends in an edge, as nobody hides inside it. */
const STRENGTHS = [1, 0.88, 0.7, 0.55, 0.45, 0.42];
const SIDE = Math.ceil(2 * RADIUS * DENSITY);

/** A square stamp whose corner is the grid's, or null if there is no lamp. */
export function lamplight(grid: Grid, colour: string): Stamp | null {
  const lamps = [...grid.cells.keys()]
    .map((at) => ({ x: (at % grid.width) + 0.5, y: Math.floor(at / grid.width) + 0.5 }))
    .filter(({ x, y }) => terrainOf(grid, x - 0.5, y - 0.5) === Terrain.Lamp);
  if (lamps.length === 0) return null;
  const side = Math.max(grid.width, grid.height);
  return {
    width: side,
    height: side,
    pixels: DENSITY,
    paint(brush) {
      const stops = STRENGTHS.map((strength) => faded(colour, strength));
      const pool = bake(
        boxed(1, (disc) => oval(disc, radial(disc, 0, 0, 1, ...stops), 0, 0, 1)),
        SIDE,
      );
      const one = newBrush(SIDE, SIDE, { willReadFrequently: true });
      one.setTransform(SIDE / (2 * RADIUS), 0, 0, SIDE / (2 * RADIUS), SIDE / 2, SIDE / 2);
      brush.translate(-side / 2 - RADIUS, -side / 2 - RADIUS);
      for (const lamp of lamps) {
        one.globalCompositeOperation = 'copy';
        one.drawImage(pool, -RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS);
        one.globalCompositeOperation = 'destination-out';
        one.beginPath();
        outlineShadows(one, grid, lamp, RADIUS);
        one.fill();
        brush.drawImage(one.canvas, lamp.x, lamp.y, 2 * RADIUS, 2 * RADIUS);
      }
    },
  };
}
