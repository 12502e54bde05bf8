// How others are drawn, against the real server.

import { expect, test } from 'vitest';
import { PICKUP_REACH, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { FAR, NEAR, party } from '../../lockstep/party.ts';
import { circle, gather } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

async function watchARunner(quality) {
  const table = await party({ settings: { layout: 'clearing' } });
  const runner = await table.join();
  const watcher = await table.join({ quality, watch: true });
  await table.start();
  runner.strategy = circle(runner.scene.garden.beacons[0], 1400);
  await table.time.pass(8000);

  /** The share of the next five seconds' pictures in which the runner moves at about its true speed. */
  async function smoothness() {
    const hops = [];
    let [last] = watcher.scene.lanterns;
    watcher.onScene = ({ lanterns: [seen] }) => {
      hops.push(distance(last, seen) / WALK_SPEED);
      last = seen;
    };
    await table.time.pass(5000);
    return hops.filter((hop) => hop > 0.7 && hop < 1.2).length / hops.length;
  }
  return { ...table, runner, watcher, smoothness, stats: () => watcher.session.netStats() };
}

test('the delay grows with jitter, shrinks without it, and keeps motion smooth', async () => {
  const { time, watcher, smoothness, stats } = await watchARunner(NEAR);
  expect(await smoothness()).toBe(1);
  expect(stats().delay).toBeLessThan(65);

  watcher.network.quality = FAR;
  await time.pass(3000);
  expect(await smoothness()).toBeGreaterThan(0.97);
  expect(stats().jitter).toBeGreaterThan(30);
  expect(stats().delay).toBeGreaterThan(90);

  watcher.network.quality = NEAR;
  await time.pass(3000);
  expect(stats().delay).toBeLessThan(65);
});

test('the delay follows the broadcast rate when the operator changes it', async () => {
  const { time, server, runner, smoothness, stats } = await watchARunner(NEAR);
  for (const every of [3, 2, 1]) {
    server.broadcastEvery = every;
    await time.pass(1000);
    expect(await smoothness()).toBe(1);
    expect(stats().delay - 50 * every).toBeGreaterThan(0);
    expect(stats().delay - 50 * every).toBeLessThan(15);
  }
  expect(runner.corrections).toBe(0);
});

test('another’s pickups and dashes are handed over once, when the picture shows them', async () => {
  const { time, join, start } = await party();
  const player = await join();
  const watcher = await join({ quality: FAR, watch: true });
  let before = [];
  watcher.onScene = ({ events, lanterns, sparks }) => {
    const gathered = events.filter(({ is }) => is === 'gathered').map(({ spark }) => spark);
    for (const spark of gathered) expect(distance(lanterns[0], spark)).toBeLessThan(PICKUP_REACH * 1.5);
    const gone = before.filter(({ id }) => !sparks.some((spark) => spark.id === id));
    expect(gone.filter(({ id }) => !gathered.some((spark) => spark.id === id))).toEqual([]);
    before = watcher.scene.elapsed > 0 ? sparks : [];
  };
  await start();
  player.strategy = gather;
  await time.pass(10_000);
  player.strategy = () => ({});
  await time.pass(1000);

  const seen = (sort) => watcher.events.filter(({ is }) => is === sort);
  const ids = (events) => events.map(({ spark }) => spark.id).sort();
  expect(ids(seen('gathered'))).toEqual(ids(player.did('gathered')));
  expect(seen('gathered').length).toBeGreaterThan(10);
  expect(seen('dashed')).toHaveLength(player.did('dashed').length);
  expect(seen('pulse')).toHaveLength(5);
});
