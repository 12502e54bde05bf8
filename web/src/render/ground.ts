// The ground is painted in square pieces, at the screen's own resolution, as the camera nears them.

import type { Grid } from '../../../shared/motion/motion.ts';
import { paintHedges } from './art/hedges.ts';
import { paintPaving } from './art/paving.ts';
import { type Stamp, variants } from './art/stamp.ts';
import type { Stage } from './stage.ts';

const SIDE = 4;

export class Ground {
  readonly #piece: (col: number, row: number) => Stamp;

  constructor(grid: Grid) {
    const seed = grid.cells.reduce((sum, cell, i) => (sum + cell * i) % 9973, 0);
    this.#piece = variants((col: number, row: number) => ({
      width: SIDE,
      height: SIDE,
      opaque: true,
      paint(brush) {
        const plot = { col, row, side: SIDE };
        brush.translate(-col - SIDE / 2, -row - SIDE / 2);
        paintPaving(brush, plot, seed);
        paintHedges(brush, grid, plot, seed);
      },
    }));
  }

  draw({ camera, ground }: Stage): void {
    // One piece a frame is painted ahead of need, so that walking never meets a whole row at once.
    let paintedAhead = false;
    const [from, to] = [camera.at(0, 0), camera.at(1, 1)];
    const first = (edge: number) => Math.floor((edge - 2) / SIDE) * SIDE;
    for (let row = first(from.y); row < to.y + 2; row += SIDE) {
      for (let col = first(from.x); col < to.x + 2; col += SIDE) {
        const piece = this.#piece(col, row);
        ground.pin(piece, col + SIDE / 2, row + SIDE / 2);
        const ready = ground.projection.has(piece);
        if (ready || !paintedAhead) ground.projection.baked(piece);
        paintedAhead ||= !ready;
      }
    }
  }
}
