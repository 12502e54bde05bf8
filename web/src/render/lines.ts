// Lines and rings of any size, laid from short bars, so that none needs a texture of its own.

import type { Point } from '../play/steps.ts';
import { dot } from './art/marks.ts';
import { type Stamp, TURN, variants } from './art/stamp.ts';
import { slab } from './art/strokes.ts';
import type { Layer } from './layer.ts';

/** Its colours and widths must come from a small set. */
export interface Pen {
  colour: string;
  width: number;
  alpha?: number;
}

export interface Circle extends Point {
  radius: number;
}

const PIECE = 0.25;

/** The margins above and below keep it smooth when it is turned. */
const piece = variants(
  (colour: string, width: number): Stamp => ({
    width: PIECE,
    height: width + 0.1,
    paint: (brush) => slab(brush, colour, -PIECE, -width / 2, 2 * PIECE, width, 0),
  }),
);

function lay(layer: Layer, pen: Pen, x: number, y: number, angle: number, length: number): void {
  layer.put(piece(pen.colour, pen.width), x, y, length / PIECE, pen.alpha, angle, 1);
}

export function segment(layer: Layer, pen: Pen, from: Point, to: Point): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  lay(layer, pen, from.x + dx / 2, from.y + dy / 2, Math.atan2(dy, dx), Math.hypot(dx, dy));
}

function tangent(layer: Layer, pen: Pen, { x, y, radius }: Circle, angle: number, length: number): void {
  lay(layer, pen, x + Math.cos(angle) * radius, y + Math.sin(angle) * radius, angle + TURN / 4, length);
}

/** A share of a circle, clockwise from the top, with round ends. Its pieces overlap, so it wants an opaque pen. */
export function arc(layer: Layer, pen: Pen, circle: Circle, share: number): void {
  if (share <= 0) return;
  const pieces = Math.ceil(share * 44);
  const sweep = (Math.min(share, 1) * TURN) / pieces;
  const length = sweep * (circle.radius + pen.width) + pen.width / 6;
  for (let i = 0; i < pieces; i++) tangent(layer, pen, circle, (i + 0.5) * sweep - TURN / 4, length);
  for (const angle of [0, pieces * sweep]) {
    const [x, y] = [circle.x + Math.sin(angle) * circle.radius, circle.y - Math.cos(angle) * circle.radius];
    layer.put(dot(pen.colour), x, y, pen.width * 1.1, pen.alpha);
  }
}

export function dashes(layer: Layer, pen: Pen, circle: Circle, spin: number): void {
  const count = Math.min(Math.ceil(circle.radius * 16), 48);
  const length = (circle.radius * TURN * 0.5) / count;
  for (let i = 0; i < count; i++) tangent(layer, pen, circle, (i / count) * TURN + spin, length);
}
