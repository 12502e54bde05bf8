// `make bench-feel`: the lag that players feel, and what bad links do. It runs in virtual time, so the
// figures are the same on any machine. docs/netcode.md explains them.

import { expect, test } from 'vitest';
import { mean, measureLatency, type Setup } from './latency.ts';
import { FAR, LOSSY, NEAR } from './party.ts';
import { measureSmoothness, type Trouble } from './smoothness.ts';

const LAN = { quality: { roundTrip: 2, jitter: 0.5 } };
const WIFI = { quality: { roundTrip: 5, jitter: 1 } };
const CITY = { quality: { roundTrip: 40, jitter: 2 } };

const PHONE_TO_SCREEN = '5 ms, 20 Hz, a phone to a shared screen';
const MOST_TO_SCREEN_MS = 100;

const SETUPS: Record<string, Setup> = {
  '2 ms, 20 Hz': { tickRate: 20, actor: LAN, watcher: LAN },
  '2 ms, 60 Hz': { tickRate: 60, actor: LAN, watcher: LAN },
  '40 ms, 20 Hz': { tickRate: 20, actor: CITY, watcher: CITY },
  '40 ms, 60 Hz': { tickRate: 60, actor: CITY, watcher: CITY },
  '2 ms, 20 Hz, to a spectator': { tickRate: 20, actor: LAN, watcher: { ...LAN, watch: true } },
  [PHONE_TO_SCREEN]: {
    tickRate: 20,
    actor: { ...WIFI, atScreen: true },
    watcher: { ...WIFI, watch: true, screen: true },
  },
};

const TROUBLES: Record<string, Trouble> = {
  '20 ± 2 ms': { quality: NEAR },
  '150 ± 30 ms': { quality: FAR },
  '150 ± 30 ms, 60 Hz': { quality: FAR, tickRate: 60 },
  '150 ± 30 ms, 300 ms stalls': { quality: FAR, stall: 300 },
  '83 ms, 2% loss': { quality: LOSSY },
};

/** Each seed puts the tabs' animation frames at another offset from the ticks. */
const seeds = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

function means(samples: object[]) {
  const keys = Object.keys(samples[0]);
  return Object.fromEntries(keys.map((key) => [key, Math.round(mean(samples.map((sample) => sample[key])))]));
}

test('latency', async () => {
  const [presses, throws] = [{}, {}];
  for (const [name, setup] of Object.entries(SETUPS)) {
    const runs = [];
    for (const seed of seeds(8)) runs.push(await measureLatency(setup, seed, 10));
    presses[name] = means(runs.flatMap((run) => run.presses));
    if (!setup.watcher.watch) throws[name] = means(runs.flatMap((run) => run.throws));
  }
  console.log('From a key press to the first changed picture on another screen, mean ms');
  console.table(presses, ['total', 'batching', 'link', 'lead', 'tick', 'playhead']);
  console.log('From a throw to its confirmed hit on the own screen, mean ms');
  console.table(throws);
  expect(presses[PHONE_TO_SCREEN].total).toBeLessThanOrEqual(MOST_TO_SCREEN_MS);
});

test('bad links', async () => {
  const rows = {};
  for (const [name, trouble] of Object.entries(TROUBLES)) {
    const runs = [];
    for (const seed of seeds(4)) runs.push(await measureSmoothness(trouble, seed, 60));
    rows[name] = means(runs);
  }
  console.log('In a minute');
  console.table(rows);
});
