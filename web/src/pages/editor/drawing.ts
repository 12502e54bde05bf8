// A map as it is being drawn, and the changes that can be made to it. Whether it is a good map is the server's to say.

import { MAP_VERSION, MAX_MAP_SIDE, MIN_MAP_SIDE, SIGNS, THEMES } from '../../play/terrain.gen.ts';

export interface Drawing {
  name: string;
  author: string;
  /** One of THEMES. */
  theme: string;
  /** A sign for each cell. The outermost cells are always hedge. */
  rows: readonly string[];
}

export interface Cell {
  col: number;
  row: number;
}

export interface Size {
  width: number;
  height: number;
}

export const HEDGE = '#';
export const GROUND = '.';

export function sizeOf({ rows }: Drawing): Size {
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

export function signAt({ rows }: Drawing, { col, row }: Cell): string | undefined {
  return rows[row]?.[col];
}

export function sameRows(a: Drawing, b: Drawing): boolean {
  return a.rows.join() === b.rows.join();
}

/** Whether a cell can be drawn on: it is inside the outer hedge. */
export function isInner({ width, height }: Size, { col, row }: Cell): boolean {
  return col > 0 && row > 0 && col < width - 1 && row < height - 1;
}

export function nearestInner({ width, height }: Size, { col, row }: Cell): Cell {
  return { col: Math.min(Math.max(col, 1), width - 2), row: Math.min(Math.max(row, 1), height - 2) };
}

function rowsOf(size: Size, inner: (cell: Cell) => string): string[] {
  return Array.from({ length: size.height }, (_, row) =>
    Array.from({ length: size.width }, (_, col) =>
      isInner(size, { col, row }) ? inner({ col, row }) : HEDGE,
    ).join(''),
  );
}

/** A lawn with one beacon, which can be played on as it is. */
export function newDrawing(author = ''): Drawing {
  const rows = rowsOf({ width: 25, height: 19 }, ({ col, row }) => (col === 12 && row === 9 ? 'B' : GROUND));
  return { name: '', author, theme: THEMES[0], rows };
}

/** Where two signs are put in one cell, the later stays. */
export function withSigns(drawing: Drawing, signs: readonly (Cell & { sign: string })[]): Drawing {
  const size = sizeOf(drawing);
  const cells = drawing.rows.map((row) => [...row]);
  for (const put of signs) if (isInner(size, put)) cells[put.row]?.splice(put.col, 1, put.sign);
  return { ...drawing, rows: cells.map((row) => row.join('')) };
}

/** Grows or crops about the middle, which keeps a symmetric map so if each side changes by an even number. */
export function resized(drawing: Drawing, size: Size): Drawing {
  const old = sizeOf(drawing);
  const [dx, dy] = [Math.trunc((size.width - old.width) / 2), Math.trunc((size.height - old.height) / 2)];
  const rows = rowsOf(size, ({ col, row }) => {
    const from = { col: col - dx, row: row - dy };
    return (isInner(old, from) && signAt(drawing, from)) || GROUND;
  });
  return { ...drawing, rows };
}

export function textOf({ name, author, theme, rows }: Drawing): string {
  const fields = Object.entries({
    name: name.trim(),
    author: author.trim(),
    theme: theme === THEMES[0] ? '' : theme,
  });
  const lines = fields.filter(([, value]) => value).map(([key, value]) => `${key}: ${value}`);
  // untranslated: the first line of the format
  return [`glimwick map ${MAP_VERSION}`, ...lines, '', ...rows, ''].join('\n');
}

/** For what comes out of the browser's storage. */
export function isDrawing(value: unknown): value is Drawing {
  const { name, author, theme, rows } = (value ?? {}) as Record<keyof Drawing, unknown>;
  const isSide = (length: number) => length >= MIN_MAP_SIDE && length <= MAX_MAP_SIDE;
  const isRow = (row: unknown, _: number, all: unknown[]) =>
    typeof row === 'string' &&
    isSide(row.length) &&
    row.length === String(all[0]).length &&
    [...row].every((char) => SIGNS.some(({ sign }) => sign === char));
  return (
    typeof name === 'string' &&
    typeof author === 'string' &&
    THEMES.some((known) => known === theme) &&
    Array.isArray(rows) &&
    isSide(rows.length) &&
    rows.every(isRow)
  );
}
