// In a round with the rules of light the ground is nearly black. Moonlight on whatever is in the way keeps it readable.

import { type Grid, hedge, Terrain, terrainOf } from '../../../shared/motion/motion.ts';
import type { Stamp } from './art/stamp.ts';
import type { Stage } from './stage.ts';

const ON_HEDGES = '#4d5f92';
const ON_TERRAIN = '#232c58';

export class Moonlight {
  readonly #stamp: Stamp;

  constructor(grid: Grid) {
    const side = Math.max(grid.width, grid.height);
    this.#stamp = {
      width: side,
      height: side,
      pixels: 6,
      paint(brush) {
        for (let row = 0; row < grid.height; row++) {
          for (let col = 0; col < grid.width; col++) {
            const isHedge = hedge(grid, col, row);
            if (!isHedge && terrainOf(grid, col, row) === Terrain.Ground) continue;
            brush.fillStyle = isHedge ? ON_HEDGES : ON_TERRAIN;
            brush.fillRect(col - side / 2, row - side / 2, 1, 1);
          }
        }
      },
    };
  }

  draw(stage: Stage): void {
    const half = this.#stamp.width / 2;
    stage.light.put(this.#stamp, half, half, half, 1);
  }
}
