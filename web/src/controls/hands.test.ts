import { expect, test } from 'vitest';
import { THROW_COOLDOWN } from '../../../shared/motion/motion.ts';
import { Hands } from './hands.ts';

test('a press counts in the next step, and is over before it could throw twice', () => {
  const hands = new Hands();
  hands.throw('pointer');
  const steps = Array.from({ length: THROW_COOLDOWN + 1 }, () => hands.take('throw'));
  expect([steps[0], steps.at(-1)]).toEqual([true, false]);
  expect(hands.take('dash')).toBe(false);
});
