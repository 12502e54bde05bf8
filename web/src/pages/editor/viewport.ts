// Which part of the drawing the board shows. Places on the board are in CSS pixels from its top left corner.

import { computed, signal } from '@preact/signals';
import type { Point } from '../../play/steps.ts';
import { type Cell, type Size, sizeOf } from './drawing.ts';
import { draft } from './state.ts';

const MAX_SCALE = 72;

export const boardSize = signal<Size>({ width: 1, height: 1 });
/** `zoom` is 1 when the whole drawing just fits. The point, in cells, is wanted in the board's middle. */
const wanted = signal({ zoom: 1, x: 0, y: 0 });

/** Pixels for each cell, and where the drawing's corner is. The drawing cannot be pushed off the board. */
export const viewport = computed(() => {
  const [board, size, { zoom, x, y }] = [boardSize.value, sizeOf(draft.drawing), wanted.value];
  const fit = Math.min(board.width / size.width, board.height / size.height);
  const scale = Math.max(Math.min(fit * zoom, MAX_SCALE), fit);
  const corner = (room: number, cells: number, middle: number) => {
    const spare = room - cells * scale;
    return spare >= 0 ? spare / 2 : Math.min(Math.max(room / 2 - middle * scale, spare), 0);
  };
  return { fit, scale, left: corner(board.width, size.width, x), top: corner(board.height, size.height, y) };
});

function middle(): Point {
  return { x: boardSize.value.width / 2, y: boardSize.value.height / 2 };
}

export function cellUnder({ x, y }: Point): Cell {
  const { scale, left, top } = viewport.value;
  return { col: Math.floor((x - left) / scale), row: Math.floor((y - top) / scale) };
}

/** Zooms by `factor`, and brings what was under `from` to `to`. */
export function moveView(factor: number, from = middle(), to = from): void {
  const { fit, scale, left, top } = viewport.value;
  const next = Math.max(Math.min(scale * factor, MAX_SCALE), fit);
  wanted.value = {
    zoom: next / fit,
    x: (from.x - left) / scale + (middle().x - to.x) / next,
    y: (from.y - top) / scale + (middle().y - to.y) / next,
  };
}

/** Pans as little as shows a cell and its neighbours. */
export function reveal({ col, row }: Cell): void {
  const [{ scale, left, top }, { width, height }] = [viewport.value, boardSize.value];
  const from = { x: left + (col + 0.5) * scale, y: top + (row + 0.5) * scale };
  const within = (at: number, room: number) => Math.min(Math.max(at, 1.5 * scale), room - 1.5 * scale);
  moveView(1, from, { x: within(from.x, width), y: within(from.y, height) });
}
