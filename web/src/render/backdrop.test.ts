import { expect, test } from 'vitest';
import { CELL, hedge } from '../../../shared/motion/motion.ts';
import { createBackdrop } from './backdrop.ts';

test('after three minutes the backdrop is still lively, and no larger', () => {
  const sceneAt = createBackdrop();
  for (let now = 0; now < 150_000; now += 100) sceneAt(now);
  const seen = new Set();
  for (let now = 150_000; now < 180_000; now += 100) for (const { is } of sceneAt(now).events) seen.add(is);
  const { sparks, lanterns, arena } = sceneAt(180_000);
  expect([...seen].sort()).toEqual(['event', 'gathered', 'threw']);
  expect(sparks.length).toBeLessThan(200);
  expect(
    lanterns.filter(({ x, y }) => hedge(arena.grid, Math.floor(x / CELL), Math.floor(y / CELL))),
  ).toEqual([]);
}, 120_000);

test('it does not fast-forward after the tab was hidden', () => {
  const sceneAt = createBackdrop();
  const before = sceneAt(0).elapsed;
  expect(sceneAt(3_600_000).elapsed - before).toBeLessThan(10);
});
