// Lag and bad links, against the real server. These are short runs of what `make bench-feel` measures.

import { expect, test } from 'vitest';
import { Lane } from '../../lockstep/lane.ts';
import { mean, measureLatency } from '../../lockstep/latency.ts';
import { FAR, LOSSY } from '../../lockstep/party.ts';
import { measureSmoothness } from '../../lockstep/smoothness.ts';
import { Time } from '../../lockstep/time.ts';

test.each([
  [20, 2, 100],
  [60, 40, 95],
])(
  'at %i Hz on a %i ms link, a key press shows on another screen within %i ms',
  async (tickRate, roundTrip, most) => {
    const link = { quality: { roundTrip, jitter: 0.5 } };
    const { presses } = await measureLatency(
      { tickRate, actor: link, watcher: { ...link, watch: true } },
      1,
      6,
    );
    expect(mean(presses.map(({ total }) => total))).toBeLessThan(most);
  },
);

test('on a jittery link the lead grows until few inputs are late', async () => {
  const { lateFrames, starved, messages } = await measureSmoothness({ quality: FAR }, 1, 15);
  expect(lateFrames).toBeLessThan(messages / 20);
  expect(starved).toBe(0);
});

test('others keep moving while a lost packet is resent, and return to their path smoothly', async () => {
  const { pauses, frozenMs, jerks, corrections } = await measureSmoothness({ quality: LOSSY }, 1, 20);
  expect(pauses).toBeGreaterThan(3);
  expect(frozenMs).toBeLessThan(20 * pauses);
  expect({ jerks, corrections }).toEqual({ jerks: 0, corrections: 0 });
});

test.each([
  ['three later ones are acknowledged', [0, 10, 20, 30, 40], 1, 30 + 80 + 40],
  ['the timeout, if too few follow', [0, 10, 20], 1, 280 + 40],
  ['twice the timeout more, if it is lost again', [0], 2, 280 + 560 + 40],
])('the model network resends a lost message after %s', async (_, sends, losses, arrival) => {
  const time = new Time();
  let draws = 0;
  const path = { quality: { roundTrip: 80, jitter: 0, loss: 0.5 }, stalledUntil: 0 };
  const lane = new Lane(time, path, () => (draws++ < losses ? 0 : 0.5));
  const delivered = [];
  for (const at of sends) time.at(at, () => lane.send(() => delivered.push([at, time.now])));
  await time.pass(2000);
  expect(delivered).toEqual(sends.map((at) => [at, arrival]));
});
