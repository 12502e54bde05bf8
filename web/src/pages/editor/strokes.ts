// What a stroke draws: the cells that each tool covers, and their images under a symmetry.

import { SIGNS } from '../../play/terrain.gen.ts';
import { type Cell, type Drawing, isInner, type Size, signAt, sizeOf, withSigns } from './drawing.ts';

export type Tool = 'brush' | 'line' | 'box' | 'block' | 'fill' | 'pan';
export type Symmetry = 'none' | 'across' | 'down' | 'both' | 'half' | 'quarter';

export interface Stroke {
  tool: Tool;
  sign: string;
  symmetry: Symmetry;
  /** Where the pointer or the cursor has been, in order. */
  path: readonly [Cell, ...Cell[]];
}

const GATES = ['X', 'Y', 'Z'];
const TEAMS = '1234';

function lineOf(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to.col - from.col), Math.abs(to.row - from.row), 1);
  return Array.from({ length: steps + 1 }, (_, i) => ({
    col: Math.round(from.col + ((to.col - from.col) * i) / steps),
    row: Math.round(from.row + ((to.row - from.row) * i) / steps),
  }));
}

function blockOf(from: Cell, to: Cell): Cell[] {
  return lineOf(from, { ...from, row: to.row }).flatMap((start) => lineOf(start, { ...start, col: to.col }));
}

/** The cells of one sign that are joined to `start` by their sides. */
function regionOf(drawing: Drawing, start: Cell): Cell[] {
  const [size, sign] = [sizeOf(drawing), signAt(drawing, start)];
  const found = new Map([[start.row * size.width + start.col, start]]);
  // The loop also visits what is added during it.
  for (const { col, row } of found.values()) {
    for (const next of [
      { col: col - 1, row },
      { col: col + 1, row },
      { col, row: row - 1 },
      { col, row: row + 1 },
    ]) {
      if (isInner(size, next) && signAt(drawing, next) === sign)
        found.set(next.row * size.width + next.col, next);
    }
  }
  return [...found.values()];
}

function cellsOf(drawing: Drawing, { tool, sign, path }: Stroke): Cell[] {
  const [from, to] = [path[0], path.at(-1) ?? path[0]];
  // What a map has few of is put down one at a time, and follows the pointer until it is let go.
  const scarce = SIGNS.some((known) => known.sign === sign && known.most > 0);
  if (GATES.includes(sign) || (scarce && (tool === 'brush' || tool === 'fill'))) return [to];
  switch (tool) {
    case 'line':
      return lineOf(from, to);
    case 'box':
      return blockOf(from, to).filter(({ col, row }) =>
        [from, to].some((end) => end.col === col || end.row === row),
      );
    case 'block':
      return blockOf(from, to);
    case 'fill':
      return regionOf(drawing, to);
    default:
      return path.flatMap((cell, i) => lineOf(path[i - 1] ?? cell, cell));
  }
}

interface Image {
  place(cell: Cell): Cell;
  /** What teams 1 to 4 become. Teams 1 and 2 face each other, and so do 3 and 4. */
  teams: string;
}

/** The first is the image that faces the original. A quarter turn needs a square, and is a half turn otherwise. */
function imagesOf(symmetry: Symmetry, { width, height }: Size): Image[] {
  const across = ({ col, row }: Cell) => ({ col: width - 1 - col, row });
  const down = ({ col, row }: Cell) => ({ col, row: height - 1 - row });
  const turned = ({ col, row }: Cell) => across({ col: row, row: col });
  const facing = (place: Image['place']) => ({ place, teams: '2143' });
  const half = facing((cell) => across(down(cell)));
  const quarters = [
    { place: turned, teams: '3421' },
    { place: (cell: Cell) => turned(half.place(cell)), teams: '4312' },
  ];
  return {
    none: [],
    across: [facing(across)],
    down: [facing(down)],
    both: [half, { place: across, teams: '3412' }, { place: down, teams: '4321' }],
    half: [half],
    quarter: width === height ? [half, ...quarters] : [half],
  }[symmetry];
}

/**
 * A team's start is mirrored as another team's. A gate's twin is the image that faces it; its other two
 * images are a pair of their own, if a letter is free.
 */
export function drawn(drawing: Drawing, stroke: Stroke): Drawing {
  const { sign, symmetry } = stroke;
  const cells = cellsOf(drawing, stroke);
  const freeGate = GATES.find((gate) => gate !== sign && !drawing.rows.some((row) => row.includes(gate)));
  const images = imagesOf(symmetry, sizeOf(drawing)).map(({ place, teams }, i) => {
    const its = GATES.includes(sign) && i > 0 ? freeGate : (teams[TEAMS.indexOf(sign)] ?? sign);
    return its ? cells.map((cell) => ({ ...place(cell), sign: its })) : [];
  });
  // On an axis images fall on each other. The original wins, and then the one that faces it.
  return withSigns(drawing, [...images.reverse().flat(), ...cells.map((cell) => ({ ...cell, sign }))]);
}
