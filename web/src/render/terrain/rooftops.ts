// The rooftops: slates for ground, and brick walls with chimney pots for hedges.

import { type Grid, hedge } from '../../../../shared/motion/motion.ts';
import { gloomOf } from '../art/hedges.ts';
import { cellsOf, type Plot } from '../art/paving.ts';
import type { Brush } from '../art/stamp.ts';
import { line, oval, pick, scatter, slab } from '../art/strokes.ts';
import { mix } from '../palette.ts';

const SLATES = ['#8a8eaa', '#9294b0', '#8286a4', '#9898b0', '#868ca4', '#7e84a0'] as const;
const BRICKS = ['#c9705c', '#d47e64', '#bc6458', '#dc8c6c'] as const;
const NIGHT = '#241c38';
const SLATE = { width: 0.5, course: 0.4 };
/** How far a wall's top is drawn above its foot, and how much of its face shows. */
const HEIGHT = 0.16;
const FACE = 0.4;

export function paintSlates(brush: Brush, { col, row, side }: Plot, seed: number): void {
  const { width, course } = SLATE;
  brush.fillStyle = '#585a78';
  brush.fillRect(col - 1, row - 1, side + 2, side + 2);
  // From the eaves up, so that each course lies over the one below.
  for (let j = Math.ceil((row + side) / course); (j + 2) * course > row; j--) {
    for (let i = Math.floor(col / width) - 1; i * width < col + side; i++) {
      const luck = (salt: number) => scatter(i, j, seed + salt);
      const [x, y] = [(i + (j & 1) / 2) * width + 0.015, j * course - 0.2 + luck(0) * 0.03];
      slab(brush, '#5c5e7e', x, y + 0.045, width - 0.03, course + 0.2, 0.19);
      slab(brush, luck(1) < 0.04 ? '#a08c94' : pick(SLATES, luck(2)), x, y, width - 0.03, course + 0.2, 0.19);
      if (luck(3) < 0.07) oval(brush, '#9cb08c', x + 0.12 + luck(4) * 0.2, y + 0.48, 0.07, 0.04);
    }
  }
}

function paintBricks(
  brush: Brush,
  col: number,
  row: number,
  top: number,
  courses: number,
  dark: number,
): void {
  slab(brush, mix('#7c4a4c', NIGHT, dark), col - 0.005, top - 0.005, 1.01, courses * 0.2 + 0.01, 0);
  for (let j = 0; j < courses; j++) {
    const shift = ((row + j) & 1) / 4;
    for (let i = -1; i < 2; i++) {
      const [from, to] = [Math.max(i / 2 + shift + 0.015, 0), Math.min((i + 1) / 2 + shift - 0.015, 1)];
      const colour = mix(pick(BRICKS, scatter(col * 2 + i, row * 5 + j)), NIGHT, dark);
      if (to > from) slab(brush, colour, col + from, top + j * 0.2 + 0.015, to - from, 0.17, 0);
    }
  }
}

function paintPot(brush: Brush, x: number, y: number, dark: number): void {
  oval(brush, '#24142a55', x + 0.06, y + 0.12, 0.22, 0.13);
  slab(brush, mix('#d99a68', NIGHT, dark), x - 0.15, y - 0.2, 0.3, 0.38, 0.1);
  oval(brush, mix('#f4c490', NIGHT, dark), x, y - 0.18, 0.19, 0.12);
  oval(brush, NIGHT, x, y - 0.18, 0.12, 0.07);
}

export function paintWalls(brush: Brush, grid: Grid, plot: Plot, seed: number): void {
  const cells = cellsOf(plot, (col, row) => hedge(grid, col, row));
  brush.beginPath();
  for (const [col, row] of cells) brush.rect(col + 0.1, row + 0.2, 1, 1);
  brush.fillStyle = '#14142a66';
  brush.fill();
  for (const [col, row] of cells) {
    const open = (x: number, y: number) => !hedge(grid, col + x, row + y);
    const dark = gloomOf(grid, col, row);
    const [top, foot] = [row - HEIGHT, row + 1 - (open(0, 1) ? FACE : HEIGHT)];
    paintBricks(brush, col, row, top, 5, dark);
    if (open(0, 1)) paintBricks(brush, col, row, foot, 2, 0.5);
    // The coping runs along every open side.
    const [left, right] = [col + 0.07, col + 0.93];
    const coping = [
      open(0, -1) && `M${left} ${top + 0.07}H${right}`,
      open(0, 1) && `M${left} ${foot - 0.05}H${right}`,
      open(-1, 0) && `M${left} ${top + 0.07}V${foot - 0.05}`,
      open(1, 0) && `M${right} ${top + 0.07}V${foot - 0.05}`,
    ];
    line(brush, '#f0dcc8', 0.15, coping.filter(Boolean).join(''));
    if (scatter(col, row, seed) < 0.2) paintPot(brush, col + 0.5, row + 0.26, dark);
  }
}
