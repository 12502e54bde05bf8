import { expect, test } from 'vitest';
import { THROW_COOLDOWN } from '../../../shared/motion/motion.ts';
import { InputState } from './input-state.ts';

test('a press counts in the next step, and is over before it could throw twice', () => {
  const inputState = new InputState();
  inputState.active = true;
  inputState.throw('pointer');
  const steps = Array.from({ length: THROW_COOLDOWN + 1 }, () => inputState.take('throw'));
  expect([steps[0], steps.at(-1)]).toEqual([true, false]);
  expect(inputState.take('dash')).toBe(false);
});
