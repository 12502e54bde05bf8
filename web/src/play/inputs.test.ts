import { expect, test } from 'vitest';
import { Buttons, NEUTRAL } from '../../../shared/motion/motion.ts';
import { INPUT_RING } from '../../../shared/protocol/protocol.ts';
import { InputRing, toInput } from './inputs.ts';
import { STILL } from './intent.ts';

const WALK = { ...NEUTRAL, buttons: Buttons.Move };

test('any angle, and any lag, becomes an input that the server accepts', () => {
  const heading = (radians) => toInput({ ...STILL, heading: radians }, 0, 0).heading;
  expect([0, -0.001, Math.PI / 2, -Math.PI / 2, Math.PI, 5 * Math.PI].map(heading)).toEqual([
    0, 0, 64, 192, 128, 128,
  ]);
  expect(toInput({ ...STILL, heading: Number.NaN }, 0, 0)).toEqual(NEUTRAL);
  expect([-3, 7.6, 500].map((lag) => toInput({ ...STILL, throw: true }, 0, lag).lag)).toEqual([0, 8, 127]);
});

test('a throw with no aim goes the way of travel, or else the way that the lantern faces', () => {
  const aim = (intent) => toInput({ ...STILL, throw: true, ...intent }, 10, 0).aim;
  expect([{ aim: Math.PI, heading: 0 }, { heading: Math.PI / 2 }, { aim: Number.NaN }].map(aim)).toEqual([
    128, 64, 10,
  ]);
});

test('a gap in the numbers ends a message and is neutral, also where the ring holds an older input', () => {
  const sent = [];
  const ring = new InputRing(({ first, inputs }) => sent.push([first, inputs.length]));
  for (const step of [1, 2, 3, 4, 301, 302, 303]) {
    ring.add(step, WALK, 0);
    ring.sendDue();
  }
  expect(sent).toEqual([
    [1, 3],
    [4, 1],
    [301, 3],
  ]);
  expect([ring.at(301), ring.at(2 + INPUT_RING)]).toEqual([WALK, NEUTRAL]);
});
