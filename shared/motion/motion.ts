// The same code as motion.go, grid.go and direction.go, which have the comments. Change them together.

import {
  type Body,
  Buttons,
  CELL,
  COSINES,
  DASH_COOLDOWN,
  DASH_SPEED,
  DASH_STEPS,
  DIRECTIONS,
  type Grid,
  INERTIA,
  type Input,
  MAX_SPEED,
  RADIUS,
  THROW_COOLDOWN,
  THROW_SPEED,
  THROW_STEPS,
  UNIT,
  WALK_SPEED,
} from './motion.gen.ts';

export * from './motion.gen.ts';

export const NEUTRAL: Readonly<Input> = { buttons: 0, heading: 0, aim: 0, lag: 0 };

/** Go's integer division: towards zero, and never −0. Every value here fits 32 bits. */
function div(a: number, b: number): number {
  return (a / b) | 0;
}

export function along(direction: number, length: number): [number, number] {
  const cos = COSINES[direction & (DIRECTIONS - 1)] ?? 0;
  const sin = COSINES[(direction - DIRECTIONS / 4) & (DIRECTIONS - 1)] ?? 0;
  return [div(cos * length, UNIT), div(sin * length, UNIT)];
}

/** Applies the input numbered `step`, and reports whether the lantern threw. */
export function move(b: Body, g: Grid, step: number, input: Input): boolean {
  if (b.nextAt !== 0 && step >= b.nextAt) {
    b.pace = b.next;
    b.nextAt = 0;
  }
  b.dashWait = Math.max(b.dashWait - 1, 0);
  b.throwWait = Math.max(b.throwWait - 1, 0);
  if (step < b.heldUntil) {
    b.vx = b.vy = b.dash = 0;
    return false;
  }
  steer(b, input);
  [b.x, b.y] = slide(g, b.x, b.y, b.vx + b.pace.windX, b.vy + b.pace.windY);
  if (!(input.buttons & Buttons.Throw) || b.throwWait > 0) return false;
  b.throwWait = THROW_COOLDOWN;
  return true;
}

function steer(b: Body, input: Input): void {
  const moving = input.buttons & Buttons.Move;
  if (moving && b.dash === 0) b.facing = input.heading;
  if (input.buttons & Buttons.Dash && b.dashWait === 0) {
    b.dash = DASH_STEPS;
    b.dashWait = DASH_COOLDOWN;
  }
  if (b.dash > 0) {
    b.dash--;
    [b.vx, b.vy] = along(b.facing, Math.min(div(DASH_SPEED * b.pace.speed, 100), MAX_SPEED));
    return;
  }
  const [wantX, wantY] = along(input.heading, moving ? div(WALK_SPEED * b.pace.speed, 100) : 0);
  b.vx = ease(b.vx, wantX);
  b.vy = ease(b.vy, wantY);
}

function ease(v: number, want: number): number {
  return want - div((want - v) * (INERTIA - 1), INERTIA);
}

export interface Flight {
  x: number;
  y: number;
  vx: number;
  vy: number;
  left: number;
}

export function launch(b: Body, aim: number): Flight {
  const [vx, vy] = along(aim, THROW_SPEED);
  return { x: b.x, y: b.y, vx: vx + b.pace.windX, vy: vy + b.pace.windY, left: THROW_STEPS };
}

/** Moves the throw by one step, and reports whether it is still in the air. */
export function fly(f: Flight, g: Grid): boolean {
  const x = f.x + f.vx;
  const y = f.y + f.vy;
  if (f.left === 0 || x < 0 || y < 0 || hedge(g, div(x, CELL), div(y, CELL))) {
    f.left = 0;
    return false;
  }
  f.x = x;
  f.y = y;
  f.left--;
  return true;
}

export function hedge(g: Grid, col: number, row: number): boolean {
  return col < 0 || row < 0 || col >= g.width || row >= g.height || g.cells[row * g.width + col] !== 0;
}

function slide(g: Grid, x: number, y: number, dx: number, dy: number): [number, number] {
  const [midX, midY] = settle(g, x + div(dx, 2), y + div(dy, 2));
  return settle(g, midX + dx - div(dx, 2), midY + dy - div(dy, 2));
}

function settle(g: Grid, x: number, y: number): [number, number] {
  const col = div(x, CELL);
  const row = div(y, CELL);
  const [sideX, edgeX] = nearerEdge(x);
  const [sideY, edgeY] = nearerEdge(y);
  let gapX = (edgeX - x) * sideX;
  let gapY = (edgeY - y) * sideY;
  if (gapX < RADIUS && hedge(g, col + sideX, row)) gapX = RADIUS;
  if (gapY < RADIUS && hedge(g, col, row + sideY)) gapY = RADIUS;
  let square = gapX * gapX + gapY * gapY;
  if (square < RADIUS * RADIUS && hedge(g, col + sideX, row + sideY)) {
    if (square === 0) [gapX, gapY, square] = [1, 1, 2];
    const gap = Math.floor(Math.sqrt(square));
    gapX = Math.min(div(gapX * RADIUS, gap) + 1, RADIUS);
    gapY = Math.min(div(gapY * RADIUS, gap) + 1, RADIUS);
  }
  return [edgeX - gapX * sideX, edgeY - gapY * sideY];
}

function nearerEdge(v: number): [side: number, edge: number] {
  const start = v - (v % CELL);
  return v % CELL < CELL / 2 ? [-1, start] : [1, start + CELL];
}
