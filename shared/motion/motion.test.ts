import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import {
  BOUNCE_SPEED,
  Buttons,
  CELL,
  DASH_COOLDOWN,
  fly,
  HIDE_STEPS,
  launch,
  move,
  RADIUS,
  Terrain,
  terrainAt,
} from './motion.ts';
import { GIVEN_AWAY, stepShutters } from './shutters.ts';

/** Gives an object's fields, and those of the objects in it, TypeScript's names. */
function fromGo(value) {
  if (value?.constructor !== Object) return value;
  const lower = (name) => name.replace(/^[A-Z]+$|^[A-Z]/, (start) => start.toLowerCase());
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [lower(name), fromGo(field)]));
}

test('TypeScript moves exactly as Go does, over 200,000 steps that hit walls and corners and cross all terrain', () => {
  const json = execFileSync('go', ['run', './trajectories'], {
    cwd: import.meta.dirname,
    maxBuffer: 1 << 26,
  });
  const met = { hidden: 0, steps: 0, walls: 0, corners: 0, gates: 0, bounces: 0, rebounds: 0 };
  const stoodOn = new Map();
  for (const run of JSON.parse(json.toString()).map(fromGo)) {
    const [cells, terrain] = [run.grid.cells, run.grid.terrain ?? ''].map((text) =>
      Buffer.from(text, 'base64'),
    );
    const grid = { ...run.grid, cells, terrain };
    const b = run.start;
    let f = { x: 0, y: 0, vx: 0, vy: 0, left: 0 };
    let s = { closed: false, dark: 0, open: 0 };
    const steps = run.steps.map(([buttons, heading, aim], i) => {
      const { x, y, vx } = b;
      if (move(b, grid, i + 1, { buttons, heading, aim, lag: 0 })) f = launch(b, aim);
      const flying = f.vx;
      fly(f, grid);
      s = stepShutters(s, (buttons & Buttons.Dim) !== 0, b.x < (grid.width * CELL) / 2);
      if (b.dashWait === DASH_COOLDOWN) s = GIVEN_AWAY;
      if (s.dark === HIDE_STEPS) met.hidden++;

      const under = terrainAt(grid, b.x, b.y);
      stoodOn.set(under, (stoodOn.get(under) ?? 0) + 1);
      if (Math.hypot(b.x - x, b.y - y) > CELL) met.gates++;
      if (vx * b.vx < 0 && Math.abs(b.vx) === BOUNCE_SPEED) met.bounces++;
      if (f.vx !== flying) met.rebounds++;

      const deflected = b.x !== x + b.vx + b.pace.windX || b.y !== y + b.vy + b.pace.windY;
      const onFace = [b.x % CELL, b.y % CELL].some((v) => v === RADIUS || v === CELL - RADIUS);
      if (deflected && i >= b.heldUntil) met[onFace ? 'walls' : 'corners']++;
      met.steps++;
      const body = [b.x, b.y, b.vx, b.vy, b.facing, b.dash, b.dashWait, b.throwWait];
      return [buttons, heading, aim, ...body, f.x, f.y, f.left, Number(s.closed), s.dark, s.open];
    });
    // toEqual shows where they differ, but is far slower than comparing text.
    if (JSON.stringify(steps) !== JSON.stringify(run.steps)) expect(steps).toEqual(run.steps);
  }
  expect(met.steps).toBe(200_000);
  for (const kind of ['gates', 'bounces', 'rebounds']) expect(met[kind], kind).toBeGreaterThan(50);
  for (const [name, terrain] of Object.entries(Terrain)) {
    if (terrain === Terrain.Toadstool) expect(stoodOn.has(terrain)).toBe(false);
    else expect(stoodOn.get(terrain), name).toBeGreaterThan(100);
  }
  expect(met.hidden).toBeGreaterThan(1_000);
  expect(met.walls).toBeGreaterThan(10_000);
  expect(met.corners).toBeGreaterThan(1_000);
}, 120_000);
