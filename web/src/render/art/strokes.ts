// The few strokes that the art is made of.

import { type Brush, type Paint, TURN } from './stamp.ts';

export type Ink = string | CanvasGradient;

export function oval(brush: Brush, ink: Ink, x: number, y: number, rx: number, ry = rx, tilt = 0): void {
  brush.fillStyle = ink;
  brush.beginPath();
  brush.ellipse(x, y, rx, ry, tilt, 0, TURN);
  brush.fill();
}

export function slab(
  brush: Brush,
  ink: Ink,
  x: number,
  y: number,
  w: number,
  h: number,
  round: number,
): void {
  brush.fillStyle = ink;
  brush.beginPath();
  brush.roundRect(x, y, w, h, round);
  brush.fill();
}

/** Fills SVG path data. */
export function fill(brush: Brush, ink: Ink, path: string): void {
  brush.fillStyle = ink;
  brush.fill(new Path2D(path));
}

export function line(brush: Brush, ink: Ink, width: number, path: string): void {
  brush.strokeStyle = ink;
  brush.lineWidth = width;
  brush.stroke(new Path2D(path));
}

/** Fills SVG path data over an outline. */
export function edged(brush: Brush, ink: Ink, edge: string, width: number, path: string): void {
  line(brush, edge, width, path);
  fill(brush, ink, path);
}

/** A radial gradient through evenly spaced colours. */
export function radial(brush: Brush, x: number, y: number, radius: number, ...colours: string[]): Ink {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, colour] of colours.entries()) gradient.addColorStop(i / (colours.length - 1), colour);
  return gradient;
}

export function placed(brush: Brush, x: number, y: number, scale: number, paint: Paint): void {
  brush.save();
  brush.translate(x, y);
  brush.scale(scale, scale);
  paint(brush);
  brush.restore();
}

/** Paints the right half, and its mirror image. */
export function mirrored(brush: Brush, paint: () => void): void {
  paint();
  brush.scale(-1, 1);
  paint();
  brush.scale(-1, 1);
}

/** A six-digit hex colour with an opacity. */
export function faded(colour: string, alpha: number): string {
  return (
    colour +
    Math.round(alpha * 255)
      .toString(16)
      .padStart(2, '0')
  );
}

/** A number from 0 to 1 that looks random and is always the same for the same whole numbers. */
export function scatter(a: number, b: number, salt = 0): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x9e37, 0x165667b1) ^ Math.imul(salt + 1, 0x3c6ef372);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

export function pick<T>(choices: readonly [T, ...T[]], share: number): T {
  return choices[Math.floor(share * choices.length)] ?? choices[0];
}
