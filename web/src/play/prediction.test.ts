// The own lantern, against the real server.

import { describe, expect, test } from 'vitest';
import { DASH_SPEED, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { EventKind, Flags } from '../../../shared/protocol/protocol.ts';
import { FAR, NEAR, party } from '../../lockstep/party.ts';
import { circle, gather, standAt } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

/** Checks that a player really moved, dashed and gathered, as the server saw it. */
function expectRealPlay(tab) {
  const bodies = tab.got('Own').map(({ body }) => body);
  const taken = tab.got('Frame').flatMap((frame) => frame.taken.filter(({ by }) => by === tab.id));
  expect(taken.length).toBeGreaterThan(10);
  expect(new Set(bodies.map(({ pace }) => pace.speed)).size).toBeGreaterThan(3);
  expect(bodies.filter((body, i) => body.dashWait > bodies[i - 1]?.dashWait).length).toBeGreaterThan(3);
  expect(tab.scene.own.flags & Flags.StandIn).toBe(0);
}

/** Plays for some seconds, with a 300 ms stall of the link or the loop about every two. */
async function playThroughStalls({ time, random }, staller, seconds) {
  for (const end = time.now + seconds * 1000; time.now < end; ) {
    staller.stall(300);
    await time.pass(1000 + 2000 * random());
  }
}

describe('with 150 ms round trips and 30 ms jitter, an unhit player is never corrected', () => {
  test.each([1, 2, 3, 4, 5])('when the link stalls for 300 ms (seed %i)', async (seed) => {
    const table = await party({ seed });
    const tab = await table.join({ quality: FAR });
    tab.strategy = gather;
    await table.start();
    await playThroughStalls(table, tab.network, 25);
    expectRealPlay(tab);
    expect(tab.corrections).toBe(0);
  });

  test.each([6, 7, 8])('when the loop stalls for 300 ms (seed %i)', async (seed) => {
    const table = await party({ seed });
    const tab = await table.join({ quality: FAR });
    tab.strategy = gather;
    await table.start();
    await playThroughStalls(table, table.server, 25);
    expectRealPlay(tab);
    expect(tab.corrections).toBe(0);
  });

  test('when the wind rises and drops', async () => {
    const table = await party({ seed: 9 });
    const tab = await table.join({ quality: FAR });
    tab.strategy = gather;
    await table.start();
    for (const weather of ['wind', 'clear']) {
      tab.session.command('weather', 0, weather);
      await playThroughStalls(table, tab.network, 10);
      const { windX, windY } = tab.got('Own').at(-1).body.pace;
      expect(windX !== 0 || windY !== 0).toBe(weather === 'wind');
    }
    expectRealPlay(tab);
    expect(tab.corrections).toBe(0);
  });

  const rates = [20, 30, 60].flatMap((tickRate) => [1, 2, 3].map((every) => [tickRate, every]));
  test.each(rates)('at %i ticks a second, broadcasting every %i', async (tickRate, broadcastEvery) => {
    const table = await party({ seed: tickRate + broadcastEvery, tickRate, broadcastEvery });
    const tab = await table.join({ quality: FAR });
    tab.strategy = gather;
    await table.start();
    await playThroughStalls(table, tab.network, 12);
    expectRealPlay(tab);
    expect(tab.corrections).toBe(0);
  });
});

test('after a 5 s stall the player is back in control, and corrections stop', async () => {
  const { time, join, start } = await party();
  const tab = await join({ quality: FAR });
  tab.strategy = gather;
  await start();
  await time.pass(3000);
  tab.network.stall(5000);
  await time.pass(5000 + 1500);
  const { corrections } = tab;
  expect(corrections).toBeGreaterThan(0);
  expect(tab.session.netStats().lead).toBeLessThan(350);
  expect(tab.session.netStats().delay).toBeLessThan(150);

  tab.network.received.length = 0;
  await time.pass(12_000);
  expectRealPlay(tab);
  expect(tab.corrections).toBe(corrections);
  expect(tab.network.sockets).toBe(1);
});

test('a loop that stalls for 3 s, and drops the time, gets its player back', async () => {
  const { time, server, join, start } = await party();
  const tab = await join({ quality: FAR });
  tab.strategy = gather;
  await start();
  server.stall(3000);
  await time.pass(3000 + 2500);
  const { corrections } = tab;
  expect(tab.session.netStats().lead).toBeLessThan(350);

  tab.network.received.length = 0;
  await time.pass(12_000);
  expectRealPlay(tab);
  expect(tab.corrections).toBe(corrections);
});

test('the clock follows a link that gets slower and then faster, and numbers no step twice', async () => {
  const { time, join, start } = await party();
  const tab = await join();
  tab.strategy = gather;
  await start();
  for (const roundTrip of [120, 600, 20]) {
    tab.network.quality = { roundTrip, jitter: 2 };
    await time.pass(5000);
    const early = tab.got('Own').filter(({ measured }) => measured);
    expect(early.slice(-20).filter((own) => own.early < 0 || own.early > 5)).toEqual([]);
  }
  const steps = tab.network.sent.flatMap(({ first, inputs = [] }) => inputs.map((_, i) => first + i));
  expect(steps.filter((step, i) => step <= steps[i - 1])).toEqual([]);
  // The jump forward left a gap, which both sides took as neutral.
  expect(steps.some((step, i) => step > steps[i - 1] + 9)).toBe(true);
  expect(tab.corrections).toBe(0);
});

test.each([30, 60, 144, 240])('at %i fps the speed and the message rate are the same', async (fps) => {
  const { time, join, start } = await party({ settings: { layout: 'clearing' } });
  const tab = await join({ fps });
  await start();
  tab.strategy = circle(tab.scene.garden.beacons[0], 1200);
  await time.pass(8000);

  const speeds = [];
  let last = tab.scene.own;
  tab.onScene = ({ own }) => {
    speeds.push((distance(last, own) * fps) / 60);
    last = own;
  };
  tab.network.sent.length = 0;
  await time.pass(5000);
  expect(tab.network.sent).toHaveLength(100);
  expect(tab.network.sent.every(({ inputs }) => inputs.length === 3)).toBe(true);
  // In every single picture, not only on average: the lantern is drawn between steps.
  expect(Math.min(...speeds)).toBeGreaterThan(WALK_SPEED * 0.85);
  expect(Math.max(...speeds)).toBeLessThan(WALK_SPEED * 1.02);
  expect(tab.corrections).toBe(0);
});

test('a hit is counted as a correction, and faded in', async () => {
  const { time, join, start } = await party({ settings: { layout: 'clearing' } });
  const [victim, thrower] = [
    await join({ quality: { roundTrip: 300, jitter: 0 } }),
    await join({ quality: NEAR }),
  ];
  await start();
  const centre = victim.scene.garden.beacons[0];
  victim.strategy = standAt(centre);
  thrower.strategy = standAt({ x: centre.x + 1200, y: centre.y });
  await time.pass(8000);
  expect(victim.corrections).toBe(0);

  const from = victim.scene.own;
  const hops = [];
  let last = from;
  victim.strategy = () => ({});
  victim.onScene = ({ own }) => {
    hops.push(distance(last, own));
    last = own;
  };
  thrower.strategy = () => ({ throw: thrower.did('threw').length === 0, aim: Math.PI });
  await time.pass(2000);
  expect(victim.corrections).toBe(1);
  expect(victim.session.netStats().history.filter(({ corrections }) => corrections > 0)).toHaveLength(1);
  expect(distance(from, last)).toBeGreaterThan(2 * DASH_SPEED);
  expect(Math.max(...hops)).toBeLessThan(distance(from, last) / 4);
  const { body } = victim.got('Own').at(-1);
  expect(distance(last, body)).toBeLessThan(1);
});

test('among bots, moths and weather, only a knock or a snuffing corrects the player', async () => {
  const settings = { bots: '8', botSkill: 'hard', moths: 'wild', weather: 'wild', roundSeconds: '60' };
  const { time, join, start } = await party({ settings });
  const tab = await join({ quality: FAR });
  tab.strategy = (scene) => ({ ...gather(scene), flare: true, throw: scene.own.carried > 20 });
  await start();
  await time.pass(60_000);

  const knocks = [EventKind.Hit, EventKind.Pushed, EventKind.Bite, EventKind.Snuffed];
  const befell = (kinds) =>
    tab
      .got('Frame')
      .filter(({ events }) => events.some(({ kind, whom }) => kinds.includes(kind) && whom === tab.id))
      .length;
  expect(tab.corrections).toBeGreaterThan(0);
  // A snuffed lantern is also moved to where it will return.
  expect(tab.corrections).toBeLessThanOrEqual(befell(knocks) + befell([EventKind.Snuffed]));
});
