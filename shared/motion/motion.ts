// The same code as motion.go, grid.go, terrain.go and direction.go, which have the comments. Change them together.

import {
  BOUNCE_SPEED,
  type Body,
  Buttons,
  CELL,
  COSINES,
  DASH_COOLDOWN,
  DASH_SPEED,
  DASH_STEPS,
  DIRECTIONS,
  type Grid,
  ICE_INERTIA,
  INERTIA,
  type Input,
  MAX_SPEED,
  RADIUS,
  SCENERY,
  Terrain,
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
  if (b.pace.barred) input = { ...input, buttons: input.buttons & ~b.pace.barred };
  b.dashWait = Math.max(b.dashWait - 1, 0);
  b.throwWait = Math.max(b.throwWait - 1, 0);
  if (step < b.heldUntil) {
    b.vx = b.vy = b.dash = 0;
    return false;
  }
  if (g.terrain?.length) cross(b, g, input);
  else {
    steer(b, input, INERTIA);
    [b.x, b.y] = slide(g, b.x, b.y, b.vx + b.pace.windX, b.vy + b.pace.windY, NO_LEAP);
  }
  if (!(input.buttons & Buttons.Throw) || b.throwWait > 0) return false;
  b.throwWait = THROW_COOLDOWN;
  return true;
}

function steer(b: Body, input: Input, inertia: number): boolean {
  const moving = input.buttons & Buttons.Move;
  if (moving && b.dash === 0) b.facing = input.heading;
  if (input.buttons & Buttons.Dash && b.dashWait === 0) {
    b.dash = DASH_STEPS;
    b.dashWait = DASH_COOLDOWN;
  }
  if (b.dash > 0) {
    dash(b);
    return true;
  }
  const [wantX, wantY] = along(input.heading, moving ? div(WALK_SPEED * b.pace.speed, 100) : 0);
  b.vx = ease(b.vx, wantX, inertia);
  b.vy = ease(b.vy, wantY, inertia);
  return false;
}

function dash(b: Body): void {
  b.dash--;
  [b.vx, b.vy] = along(b.facing, Math.min(div(DASH_SPEED * b.pace.speed, 100), MAX_SPEED));
}

function ease(v: number, want: number, inertia: number): number {
  return want - div((want - v) * (inertia - 1), inertia);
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
  if (terrainAt(g, x, y) === Terrain.Toadstool) rebound(f, g);
  else [f.x, f.y] = [x, y];
  f.left--;
  return true;
}

export function hedge(g: Grid, col: number, row: number): boolean {
  return col < 0 || row < 0 || col >= g.width || row >= g.height || g.cells[row * g.width + col] !== 0;
}

function slide(g: Grid, x: number, y: number, dx: number, dy: number, over: Leap): [number, number] {
  const [midX, midY] = settle(g, x + div(dx, 2), y + div(dy, 2), over);
  return settle(g, midX + dx - div(dx, 2), midY + dy - div(dy, 2), over);
}

function settle(g: Grid, x: number, y: number, over: Leap): [number, number] {
  const col = div(x, CELL);
  const row = div(y, CELL);
  const [sideX, edgeX] = nearerEdge(x);
  const [sideY, edgeY] = nearerEdge(y);
  let gapX = (edgeX - x) * sideX;
  let gapY = (edgeY - y) * sideY;
  if (gapX < RADIUS && blocks(g, col + sideX, row, over)) gapX = RADIUS;
  if (gapY < RADIUS && blocks(g, col, row + sideY, over)) gapY = RADIUS;
  let square = gapX * gapX + gapY * gapY;
  if (square < RADIUS * RADIUS && blocks(g, col + sideX, row + sideY, over)) {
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

export function isGate(terrain: Terrain): boolean {
  return terrain >= Terrain.GateX && terrain <= Terrain.GateZ;
}

/** What covers a cell. Under a hedge and outside the grid that is ground. */
export function terrainOf(g: Grid, col: number, row: number): Terrain {
  if (hedge(g, col, row)) return Terrain.Ground;
  return ((g.terrain?.[row * g.width + col] ?? 0) & ~SCENERY) as Terrain;
}

/** What covers the cell that a point is in. */
export function terrainAt(g: Grid, x: number, y: number): Terrain {
  return terrainOf(g, div(x, CELL), div(y, CELL));
}

/** Whether a lantern can stand in a cell: it is no hedge, water, toadstool or scenery. */
export function land(g: Grid, col: number, row: number): boolean {
  if (hedge(g, col, row)) return false;
  const terrain = g.terrain?.[row * g.width + col] ?? 0;
  return terrain < SCENERY && terrain !== Terrain.Water && terrain !== Terrain.Toadstool;
}

/** The number of the other gate of a pair, given the number of one. */
export function twin({ terrain = new Uint8Array() }: Grid, cell: number): number {
  const gate = terrain[cell] ?? 0;
  const first = terrain.indexOf(gate);
  return first !== cell ? first : Math.max(terrain.indexOf(gate, cell + 1), cell);
}

interface Leap {
  x: boolean;
  y: boolean;
}

const NO_LEAP: Leap = { x: false, y: false };

function leapAlong(direction: number): Leap {
  const [x, y] = along(direction, UNIT);
  return { x: Math.abs(x) >= UNIT / 2, y: Math.abs(y) >= UNIT / 2 };
}

function ford(g: Grid, col: number, row: number, over: Leap): Leap {
  return {
    x: over.x && land(g, col - 1, row) && land(g, col + 1, row),
    y: over.y && land(g, col, row - 1) && land(g, col, row + 1),
  };
}

function blocks(g: Grid, col: number, row: number, over: Leap): boolean {
  if (land(g, col, row)) return false;
  if (terrainOf(g, col, row) !== Terrain.Water) return true;
  const { x, y } = ford(g, col, row, over);
  return !x && !y;
}

function cross(b: Body, g: Grid, input: Input): void {
  const under = terrainAt(g, b.x, b.y);
  const [col, row] = [div(b.x, CELL), div(b.y, CELL)];
  let dashing = true;
  if (under === Terrain.Water) glide(b, g);
  else dashing = steer(b, input, under === Terrain.Ice ? ICE_INERTIA : INERTIA);
  const over = dashing ? leapAlong(b.facing) : NO_LEAP;
  const [x, y] = settle(g, b.x, b.y, over);
  const [dx, dy] = [b.vx + b.pace.windX, b.vy + b.pace.windY];
  [b.x, b.y] = slide(g, x, y, dx, dy, over);

  if (under === Terrain.Water && terrainAt(g, b.x, b.y) !== Terrain.Water) b.dash = 0;
  if (!bounce(b, g) && under === Terrain.Ice) {
    [b.vx, b.vy] = [limit(b.vx + b.x - x - dx), limit(b.vy + b.y - y - dy)];
  }
  if ((div(b.x, CELL) !== col || div(b.y, CELL) !== row) && isGate(terrainAt(g, b.x, b.y))) {
    const to = twin(g, div(b.y, CELL) * g.width + div(b.x, CELL));
    [b.x, b.y] = [(to % g.width) * CELL + CELL / 2, div(to, g.width) * CELL + CELL / 2];
  }
}

function glide(b: Body, g: Grid): void {
  if (b.dash > 0) {
    dash(b);
    return;
  }
  const [x, y] = along(b.facing, UNIT);
  const across = ford(g, div(b.x, CELL), div(b.y, CELL), leapAlong(b.facing)).x;
  [b.vx, b.vy] = across ? [Math.sign(x) * DASH_SPEED, 0] : [0, Math.sign(y) * DASH_SPEED];
}

function bounce(b: Body, g: Grid): boolean {
  const SLACK = 8;
  const [col, row] = [div(b.x, CELL), div(b.y, CELL)];
  const [sideX, edgeX] = nearerEdge(b.x);
  const [sideY, edgeY] = nearerEdge(b.y);
  const [gapX, gapY] = [(edgeX - b.x) * sideX, (edgeY - b.y) * sideY];
  let bounced = false;
  if (gapX <= RADIUS && b.vx * sideX > 0 && terrainOf(g, col + sideX, row) === Terrain.Toadstool) {
    [b.vx, bounced] = [-sideX * Math.max(b.vx * sideX, BOUNCE_SPEED), true];
  }
  if (gapY <= RADIUS && b.vy * sideY > 0 && terrainOf(g, col, row + sideY) === Terrain.Toadstool) {
    [b.vy, bounced] = [-sideY * Math.max(b.vy * sideY, BOUNCE_SPEED), true];
  }
  const into = div(b.vx * sideX * gapX + b.vy * sideY * gapY, RADIUS);
  if (
    into > 0 &&
    gapX * gapX + gapY * gapY <= (RADIUS + SLACK) * (RADIUS + SLACK) &&
    terrainOf(g, col + sideX, row + sideY) === Terrain.Toadstool &&
    land(g, col + sideX, row) &&
    land(g, col, row + sideY)
  ) {
    const change = into + Math.max(into, BOUNCE_SPEED);
    b.vx = limit(b.vx - div(sideX * gapX * change, RADIUS));
    b.vy = limit(b.vy - div(sideY * gapY * change, RADIUS));
    bounced = true;
  }
  if (bounced) b.dash = 0;
  return bounced;
}

function rebound(f: Flight, g: Grid): void {
  const acrossX = terrainAt(g, f.x + f.vx, f.y) === Terrain.Toadstool;
  const acrossY = terrainAt(g, f.x, f.y + f.vy) === Terrain.Toadstool;
  if (acrossX || !acrossY) f.vx = 0 - f.vx;
  if (acrossY || !acrossX) f.vy = 0 - f.vy;
}

function limit(speed: number): number {
  return Math.max(-MAX_SPEED, Math.min(speed, MAX_SPEED));
}
