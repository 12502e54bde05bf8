// The ground, in the colours that it has in full light. The light map turns it to night.

import { type Brush, TURN } from './stamp.ts';
import { line, oval, pick, scatter, slab } from './strokes.ts';

/** A square of cells. Whatever reaches into it is drawn from the same numbers as next door, so no seam shows. */
export interface Plot {
  col: number;
  row: number;
  side: number;
}

/** The cells of a kind in a plot, and those round it whose art may reach in. */
export function cellsOf(
  { col, row, side }: Plot,
  has: (col: number, row: number) => boolean,
): [number, number][] {
  const cells: [number, number][] = [];
  for (let y = row - 1; y <= row + side; y++) {
    for (let x = col - 1; x <= col + side; x++) if (has(x, y)) cells.push([x, y]);
  }
  return cells;
}

export type Colours = readonly [string, ...string[]];

export interface Paving {
  soil: string;
  joints: string;
  stones: Colours;
  /** What covers the stones where the wildness is over `wildFrom`. */
  moss: Colours;
  wildFrom: number;
  paintTuft(brush: Brush, x: number, y: number, luck: number): void;
  petals: Colours;
}

const GARDEN: Paving = {
  soil: '#6b6880',
  joints: '#605d76',
  stones: ['#9c94a2', '#a69ca6', '#938ea0', '#ada2a6', '#99909a', '#8a889c'],
  moss: ['#68787c', '#6a7c7a', '#66747c'],
  wildFrom: 0.72,
  paintTuft,
  petals: ['#fff3dc', '#ffc0dc', '#d6c8ff'],
};
const GRASS = ['#86c47c', '#6fb07a', '#9ad184'] as const;
const COURSE = 0.62;
const LENGTH = 0.92;

/** Smooth noise from 0 to 1: where it is high, the stones have given way to moss. */
function wildness(x: number, y: number, seed: number): number {
  const [u, v] = [x / 3.4, y / 3];
  const [col, row] = [Math.floor(u), Math.floor(v)];
  const along = (r: number) => scatter(col, r, seed) * (1 - u + col) + scatter(col + 1, r, seed) * (u - col);
  return along(row) * (1 - v + row) + along(row + 1) * (v - row);
}

interface Stone {
  x: number;
  y: number;
  length: number;
  wild: number;
  luck: (salt: number) => number;
}

function stonesOf({ col, row, side }: Plot, seed: number): Stone[] {
  const stones: Stone[] = [];
  for (let j = Math.floor(row / COURSE) - 1; j * COURSE < row + side + 0.5; j++) {
    const joint = (i: number) => (i + (j & 1) / 2 + (scatter(i, j, seed) - 0.5) * 0.36) * LENGTH;
    for (let i = Math.floor(col / LENGTH) - 2; joint(i) < col + side + 0.5; i++) {
      const [x, y] = [joint(i), j * COURSE];
      const luck = (salt: number) => scatter(i, j, seed + salt);
      stones.push({ x, y, length: joint(i + 1) - x, wild: wildness(x, y, seed) + luck(1) * 0.16, luck });
    }
  }
  return stones;
}

function paintStone(brush: Brush, { x, y, length, luck }: Stone, { joints, stones }: Paving): void {
  const gap = 0.035 + luck(2) * 0.025;
  const [w, h] = [length - 2 * gap, COURSE - 2 * gap];
  const round = 0.11 + luck(3) * 0.09;
  slab(brush, joints, x + gap, y + gap + 0.03, w, h, round);
  slab(brush, pick(stones, luck(4)), x + gap, y + gap, w, h - 0.015, round);
  slab(brush, '#ffffff10', x + gap + 0.05, y + gap + 0.035, w - 0.1, h * 0.34, round * 0.7);
  if (luck(5) < 0.1)
    line(brush, '#6f6b8399', 0.018, `M${x + length * 0.6} ${y + gap}l-.07 .14l.08 .08l-.05 .12`);
  else if (luck(5) < 0.4) oval(brush, '#6f6b8330', x + 0.2 + luck(6) * 0.4, y + 0.38, 0.07, 0.04);
}

function paintTuft(brush: Brush, x: number, y: number, luck: number): void {
  const tall = 0.13 + luck * 0.09;
  const blades = [-1, 0.15, 1].map(
    (lean) => `M${x + lean * 0.035} ${y}q0 -.08 ${lean * 0.06} ${-tall + Math.abs(lean) * 0.04}`,
  );
  line(brush, pick(GRASS, luck), 0.03, blades.join(''));
}

function paintFlower(brush: Brush, x: number, y: number, luck: number, petals: Colours): void {
  for (let i = 0; i < 5; i++) {
    const angle = (i / 5 + luck) * TURN;
    oval(brush, pick(petals, luck), x + Math.cos(angle) * 0.045, y + Math.sin(angle) * 0.04, 0.032);
  }
  oval(brush, '#e8a84c', x, y, 0.024);
}

export function paintPaving(brush: Brush, plot: Plot, seed: number, paving = GARDEN): void {
  const { soil, moss, wildFrom, paintTuft, petals } = paving;
  brush.fillStyle = soil;
  brush.fillRect(plot.col - 1, plot.row - 1, plot.side + 2, plot.side + 2);
  const stones = stonesOf(plot, seed);
  for (const { x, y, length, wild, luck } of stones) {
    if (wild > wildFrom - 0.12)
      oval(brush, pick(moss, luck(7)), x + length / 2, y + COURSE / 2, length * 0.72, 0.48);
  }
  for (const stone of stones) if (stone.wild < wildFrom) paintStone(brush, stone, paving);
  for (const { x, y, length, wild, luck } of stones) {
    if (luck(8) < wild * 0.55) paintTuft(brush, x, y + COURSE, luck(9));
    if (wild < wildFrom) continue;
    paintTuft(brush, x + length * luck(10), y + 0.2 + luck(11) * 0.35, luck(12));
    if (luck(13) < 0.3) paintFlower(brush, x + length * luck(14), y + 0.3, luck(15), petals);
    else if (luck(13) < 0.5) oval(brush, '#9492a8', x + length * luck(14), y + 0.3, 0.09, 0.06);
  }
}
