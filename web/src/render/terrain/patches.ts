// Cells of one kind, joined into patches with rounded outlines.

import { cellsOf, type Plot } from '../art/paving.ts';
import type { Brush } from '../art/stamp.ts';

type Has = (col: number, row: number) => boolean;

/** Each corner, clockwise, as the sides before and after it. */
const CORNERS = [
  [0, -1, 1, 0],
  [1, 0, 0, 1],
  [0, 1, -1, 0],
  [-1, 0, 0, -1],
] as const;
const ROUND = 0.3;

export class Patch {
  /** Those in the plot, and those that may reach into it. */
  readonly cells: [col: number, row: number][];
  readonly #has: Has;

  constructor(plot: Plot, has: Has) {
    this.cells = cellsOf(plot, has);
    this.#has = has;
  }

  /** Fills the patch, less a margin of `inset` along its outline, moved down by `drop`. */
  fill(brush: Brush, ink: string, inset: number, drop = 0): void {
    brush.beginPath();
    for (const [col, row] of this.cells) this.#outline(brush, col, row, inset, drop);
    brush.fillStyle = ink;
    brush.fill();
  }

  #outline(brush: Brush, col: number, row: number, inset: number, drop: number): void {
    const edge = 0.5 - inset;
    const round = Math.max(ROUND - inset / 2, 0.1);
    for (const [i, [ax, ay, bx, by]] of CORNERS.entries()) {
      const at = (a: number, b: number) =>
        [col + 0.5 + ax * a + bx * b, row + 0.5 + drop + ay * a + by * b] as const;
      const go = (a: number, b: number) => (i === 0 ? brush.moveTo(...at(a, b)) : brush.lineTo(...at(a, b)));
      const [before, after] = [this.#has(col + ax, row + ay), this.#has(col + bx, row + by)];
      if (!before && !after) {
        go(edge, edge - round);
        brush.quadraticCurveTo(...at(edge, edge), ...at(edge - round, edge));
      } else if (before && after && !this.#has(col + ax + bx, row + ay + by)) {
        go(0.5, edge);
        brush.quadraticCurveTo(...at(edge, edge), ...at(edge, 0.5));
      } else go(before ? 0.5 : edge, after ? 0.5 : edge);
    }
    brush.closePath();
  }
}
