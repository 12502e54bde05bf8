import { expect, test } from 'vitest';
import { CELL, hedge } from '../../../shared/motion/motion.ts';
import { createBackdrop } from './backdrop.ts';

test('after 10,800 steps the backdrop is still lively, and no larger', () => {
  const advance = createBackdrop();
  advance(9000);
  const seen = new Set();
  for (const { is } of advance(1800).events) seen.add(is);
  const { sparks, lanterns, arena } = advance(0);
  expect([...seen].sort()).toEqual(['event', 'gathered', 'threw']);
  expect(sparks.length).toBeLessThan(200);
  expect(
    lanterns.filter(({ x, y }) => hedge(arena.grid, Math.floor(x / CELL), Math.floor(y / CELL))),
  ).toEqual([]);
}, 120_000);
