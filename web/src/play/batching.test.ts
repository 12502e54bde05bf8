import { expect, test } from 'vitest';
import { Buttons, NEUTRAL } from '../../../shared/motion/motion.ts';
import { Batching } from './batching.ts';

const STEPS = Array.from({ length: 600 }, (_, i) => 100 + i);
const walk = (heading) => ({ ...NEUTRAL, buttons: Buttons.Move, heading: heading % 256 });

/** The steps that end a message, after some frames. */
function ends(frames: number[], inputAt) {
  const batching = new Batching();
  for (const step of frames) batching.sawFrame(step);
  return STEPS.filter((step) => batching.ends(step, inputAt(step)));
}

test.each([
  ['each tick has a frame', [1, 4, 7]],
  ['every third tick has a frame', [1, 10, 19]],
  ['the last tick was late', [1, 4, 7, 11]],
])('at 20 Hz a message ends with each tick and nowhere else, when %s', (_, frames) => {
  const ticks = STEPS.filter((step) => step % 3 === 1);
  expect(ends(frames, walk)).toEqual(ticks);
  expect(ends(frames, () => walk(0))).toEqual(ticks);
});

test.each([1, 2])('with %i steps in a tick, a change goes with the next tick and repeats wait', (period) => {
  const sent = ends([0, period, 2 * period], (step) => (step % 50 < 25 ? NEUTRAL : walk(0)));
  for (const step of STEPS.filter((step) => step % 25 === 0 && step > 100)) {
    expect(sent).toContain(Math.ceil(step / period) * period);
  }
  expect(sent.length).toBeLessThan(STEPS.length / 3);
});

test.each([1, 2])(
  'with %i steps in a tick, no way of playing sends more than 20 messages a second',
  (period) => {
    const burst = 6;
    for (const inputAt of [walk, (step) => ({ ...walk(step), buttons: step % 16 })]) {
      expect(ends([0, period, 2 * period], inputAt).length).toBeLessThanOrEqual(STEPS.length / 3 + burst);
    }
  },
);

test('a button goes at once while a stick turns on every step', () => {
  const presses = STEPS.filter((step) => step % 40 === 0);
  const inputAt = (step) => ({ ...walk(step), buttons: Buttons.Move | (step % 40 < 5 ? Buttons.Throw : 0) });
  expect(ends([1, 2, 3], inputAt)).toEqual(expect.arrayContaining(presses));
});
