import { expect, test } from 'vitest';
import { Governor, LEVELS } from './quality.ts';

/** Runs a machine whose frame rate at each level is given, and returns how often the level changed. */
function run(governor, fpsByLevel, seconds) {
  let changes = 0;
  for (let ms = 0; ms < seconds * 1000; ms += 1000 / fpsByLevel[governor.level]) {
    const before = governor.level;
    governor.frame(1000 / fpsByLevel[before]);
    changes += Number(governor.level !== before);
  }
  return changes;
}

test('it steps down only as far as is needed', () => {
  const governor = new Governor();
  run(governor, [25, 35, 50, 60], 30);
  expect(governor.level).toBe(2);
  expect(governor.fps).toBeCloseTo(50);
});

test('a hiccup or a hidden tab changes nothing', () => {
  const governor = new Governor();
  let changes = 0;
  for (const gap of [700, 90_000, 700]) {
    governor.frame(gap);
    changes += run(governor, [60, 60, 60, 60], 3);
  }
  expect([changes, governor.level]).toEqual([0, 0]);
});

test('it steps up again once the machine is free', () => {
  const governor = new Governor();
  run(governor, [30, 60, 60, 60], 4);
  expect(governor.level).toBe(1);
  run(governor, [60, 60, 60, 60], 20);
  expect(governor.level).toBe(0);
});

test('it tries a level that is too slow ever more rarely', () => {
  const governor = new Governor();
  run(governor, [30, 60, 60, 60], 600);
  expect(run(governor, [30, 60, 60, 60], 300)).toBeLessThanOrEqual(2);
});

test('a screen that is capped at 30 frames a second ends up with the best picture', () => {
  const governor = new Governor();
  run(governor, [30, 30, 30, 30], 15);
  expect(run(governor, [30, 30, 30, 30], 60)).toBe(0);
  expect([governor.level, governor.hopeless]).toEqual([0, false]);
});

test('it gives up on a renderer that crawls at every level', () => {
  const governor = new Governor();
  run(governor, [6, 7, 9, 12], 15);
  expect([governor.level, governor.hopeless]).toEqual([LEVELS.length - 1, true]);
});
