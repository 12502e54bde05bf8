// Hedges: the grid's closed cells, joined into soft shapes and covered with leaves.

import { type Grid, hedge } from '../../../../shared/motion/motion.ts';
import { mix } from '../palette.ts';
import { type Colours, cellsOf, type Plot } from './paving.ts';
import { type Brush, TURN } from './stamp.ts';
import { oval, pick, scatter } from './strokes.ts';

export interface Foliage {
  side: string;
  depths: string;
  clumps: Colours;
  leaves: Colours;
  leafSize: number;
  blossoms: Colours;
}

const GARDEN: Foliage = {
  side: '#1a4a4c',
  depths: '#206458',
  clumps: ['#3ea078', '#47ab7a', '#389479', '#50b580'],
  leaves: ['#86e6a8', '#a2f2b4', '#74d8ac'],
  leafSize: 1,
  blossoms: ['#ffb3dc', '#f3d9ff', '#fff0c8'],
};
const WOODS = '#14303a';
/** How far the top is drawn above the foot. */
const HEIGHT = 0.2;

type Cell = [col: number, row: number];

function silhouette(brush: Brush, grid: Grid, cells: Cell[], ink: string, dx: number, dy: number): void {
  brush.beginPath();
  for (const [col, row] of cells) {
    const corner = (x: number, y: number) =>
      hedge(grid, col + x, row) || hedge(grid, col, row + y) ? 0 : 0.34;
    brush.roundRect(col + dx, row + dy, 1, 1, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
  }
  brush.fillStyle = ink;
  brush.fill();
}

/** `gloom` sinks the clump into the woods around the arena. */
function paintClump(
  brush: Brush,
  x: number,
  y: number,
  size: number,
  gloom: number,
  luck: (salt: number) => number,
  { depths, clumps, leaves, leafSize, blossoms }: Foliage,
): void {
  oval(brush, mix(depths, WOODS, gloom), x, y + size * 0.28, size);
  oval(brush, mix(pick(clumps, luck(3)), WOODS, gloom), x, y, size);
  const leaf = mix(pick(leaves, luck(4)), WOODS, gloom);
  for (let i = 0; i < 3; i++) {
    const angle = -TURN / 4 + (i - 1.2) * 1.05 + luck(5) - 0.5;
    oval(
      brush,
      leaf,
      x + Math.cos(angle) * size * 0.55,
      y + Math.sin(angle) * size * 0.55,
      size * 0.4 * leafSize,
      size * 0.2 * leafSize ** 2,
      angle,
    );
  }
  if (gloom > 0 || luck(6) > 0.07) return;
  for (let i = 0; i < 3; i++) {
    oval(
      brush,
      pick(blossoms, luck(7)),
      x + (luck(8 + i) - 0.5) * 0.26,
      y + (luck(11 + i) - 0.5) * 0.2,
      0.036,
    );
  }
}

/** How far a hedge has sunk into the dark, from 0 to 1: a little inside a thick one, and more the further outside the arena. */
export function gloomOf(grid: Grid, col: number, row: number): number {
  const beyond = Math.max(0, -col, -row, col - grid.width + 1, row - grid.height + 1);
  if (beyond > 1) return Math.min(0.3 + beyond * 0.13, 0.9);
  return cellsOf({ col, row, side: 1 }, (x, y) => !hedge(grid, x, y)).length > 0 ? 0 : 0.2;
}

function paintFoliage(brush: Brush, grid: Grid, [col, row]: Cell, seed: number, foliage: Foliage): void {
  const gloom = gloomOf(grid, col, row);
  const across = gloom > 0.2 ? 1 : gloom > 0 ? 2 : 3;
  for (let j = 0; j < across; j++) {
    for (let i = 0; i < across; i++) {
      const luck = (salt: number) => scatter(col * 3 + i, row * 3 + j, seed + salt);
      const x = col + (i + 0.25 + luck(0) * 0.5) / across;
      const y = row + (j + 0.25 + luck(1) * 0.5) / across - HEIGHT;
      paintClump(brush, x, y, (0.54 + luck(2) * 0.2) / across, gloom, luck, foliage);
    }
  }
}

export function paintHedges(brush: Brush, grid: Grid, plot: Plot, seed: number, foliage = GARDEN): void {
  const cells = cellsOf(plot, (col, row) => hedge(grid, col, row));
  silhouette(brush, grid, cells, '#14142a40', 0.14, 0.3);
  silhouette(brush, grid, cells, '#14142a66', 0.06, 0.14);
  silhouette(brush, grid, cells, foliage.side, 0, 0);
  for (const [col, row] of cells) {
    if (hedge(grid, col, row + 1)) continue;
    for (let i = 0; i < 4; i++)
      oval(brush, foliage.depths, col + 0.16 + i * 0.23, row + 0.8 + scatter(col, row, i) * 0.08, 0.12);
  }
  for (const cell of cells) paintFoliage(brush, grid, cell, seed, foliage);
}
