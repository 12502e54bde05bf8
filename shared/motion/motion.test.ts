import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CELL, fly, launch, move, RADIUS } from './motion.ts';

function fromGo(_key, value) {
  if (value?.constructor !== Object) return value;
  const lower = (name) => name.replace(/^[A-Z]+$|^[A-Z]/, (start) => start.toLowerCase());
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [lower(name), field]));
}

test('TypeScript moves exactly as Go does, over 100,000 steps that hit walls and corners', () => {
  const json = execFileSync('go', ['run', './trajectories'], {
    cwd: import.meta.dirname,
    maxBuffer: 1 << 26,
  });
  const met = { steps: 0, walls: 0, corners: 0 };
  for (const run of JSON.parse(json.toString(), fromGo)) {
    const grid = { ...run.grid, cells: Buffer.from(run.grid.cells, 'base64') };
    const b = run.start;
    let f = { x: 0, y: 0, vx: 0, vy: 0, left: 0 };
    const steps = run.steps.map(([buttons, heading, aim], i) => {
      const { x, y } = b;
      if (move(b, grid, i + 1, { buttons, heading, aim, lag: 0 })) f = launch(b, aim);
      fly(f, grid);

      const deflected = b.x !== x + b.vx + b.pace.windX || b.y !== y + b.vy + b.pace.windY;
      const onFace = [b.x % CELL, b.y % CELL].some((v) => v === RADIUS || v === CELL - RADIUS);
      if (deflected && i >= b.heldUntil) met[onFace ? 'walls' : 'corners']++;
      met.steps++;
      const body = [b.x, b.y, b.vx, b.vy, b.facing, b.dash, b.dashWait, b.throwWait];
      return [buttons, heading, aim, ...body, f.x, f.y, f.left];
    });
    expect(steps).toEqual(run.steps);
  }
  expect(met.steps).toBe(100_000);
  expect(met.walls).toBeGreaterThan(10_000);
  expect(met.corners).toBeGreaterThan(1_000);
}, 120_000);
