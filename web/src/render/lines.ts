// Lines and rings of any size, laid from short bars, so that none needs a texture of its own.

import { bar, dot } from './art/marks.ts';
import { TURN } from './art/stamp.ts';
import type { Point } from './camera.ts';
import type { Layer } from './layer.ts';

export interface Pen {
  colour: string;
  width: number;
  alpha?: number;
}

export interface Circle extends Point {
  radius: number;
}

export function segment(layer: Layer, pen: Pen, from: Point, to: Point): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  layer.put(
    bar(pen.colour),
    from.x + dx / 2,
    from.y + dy / 2,
    Math.hypot(dx, dy),
    pen.alpha,
    Math.atan2(dy, dx),
    pen.width * 2,
  );
}

function tangent(layer: Layer, pen: Pen, { x, y, radius }: Circle, angle: number, length: number): void {
  const [atX, atY] = [x + Math.cos(angle) * radius, y + Math.sin(angle) * radius];
  layer.put(bar(pen.colour), atX, atY, length, pen.alpha, angle + TURN / 4, pen.width * 2);
}

/** A share of a circle, clockwise from the top, with round ends. Its pieces overlap, so it wants an opaque pen. */
export function arc(layer: Layer, pen: Pen, circle: Circle, share: number): void {
  if (share <= 0) return;
  const pieces = Math.ceil(share * 44);
  const sweep = (Math.min(share, 1) * TURN) / pieces;
  const length = sweep * (circle.radius + pen.width) + pen.width / 3;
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
