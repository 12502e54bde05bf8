// Own throws and lag compensation, against the real server.

import { expect, test } from 'vitest';
import { THROW_SPEED } from '../../../shared/motion/motion.ts';
import { EventKind, ThrowKind } from '../../../shared/protocol/protocol.ts';
import { FAR, party } from '../../lockstep/party.ts';
import { bearing, circle, gather, standAt } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

const THROWS = 8;

/** Throws at a lantern that runs in circles, aiming by the screen. Returns how many hit there, and for the server. */
async function targetPractice(quality, tamper) {
  const { time, join, start } = await party({
    settings: { layout: 'clearing', knockback: '0', damage: '0' },
  });
  const [thrower, runner] = [await join({ quality }), await join()];
  await start();
  const centre = thrower.scene.garden.beacons[0];
  thrower.strategy = standAt(centre);
  runner.strategy = circle(centre, 1400);
  await time.pass(8000);

  if (tamper) thrower.network.tamper = tamper;
  let onScreen = 0;
  for (let thrown = 0; thrown < THROWS; thrown++) {
    let age = 0;
    thrower.onScene = ({ throws }) => {
      if (throws.length > 0) age++;
    };
    thrower.strategy = ({ own, lanterns }) => {
      const seen = lanterns.find(({ id }) => id === runner.id);
      const steps = distance(own, seen) / THROW_SPEED - 1;
      const aim = bearing(own, { x: seen.x + seen.vx * steps, y: seen.y + seen.vy * steps });
      return { throw: thrower.did('threw').length === thrown, aim };
    };
    await time.pass(1300);
    if (age > 0 && age < 8) onScreen++;
  }
  const hits = thrower.events.filter(({ event }) => [EventKind.Hit, EventKind.Pushed].includes(event?.kind));
  return { onScreen, onServer: hits.length };
}

test.each([20, 150, 250])('with %i ms round trips, a throw that hits on screen hits', async (roundTrip) => {
  expect(await targetPractice({ roundTrip, jitter: 5 })).toEqual({ onScreen: THROWS, onServer: THROWS });
});

test('the same throws miss if the server is not told of the lag', async () => {
  const withoutLag = (message) => ({
    ...message,
    inputs: message.inputs.map((input) => ({ ...input, lag: 0 })),
  });
  expect(await targetPractice({ roundTrip: 100, jitter: 5 }, withoutLag)).toEqual({
    onScreen: THROWS,
    onServer: 0,
  });
});

test('a throw is shown and paid for at once, and once only; others see it later', async () => {
  const { time, join, start } = await party({ settings: { layout: 'clearing' } });
  const [tab, other] = [await join({ quality: FAR }), await join({ watch: true })];
  await start();
  tab.strategy = gather;
  await time.until(() => tab.scene.own.carried > 2);
  tab.strategy = () => ({});
  await time.pass(1000);
  const { carried } = tab.scene.own;

  const keys = new Set();
  const loads = new Set();
  tab.strategy = ({ own, garden }) => ({
    throw: tab.did('threw').length === 0,
    aim: bearing(own, garden.beacons[0]),
  });
  expect(await time.until(() => tab.scene.throws.length > 0)).toBeLessThanOrEqual(20);
  tab.onScene = ({ own, throws }) => {
    loads.add(own.carried);
    for (const { key } of throws) keys.add(key);
  };
  await time.pass(1500);
  expect(tab.did('threw')).toMatchObject([{ kind: ThrowKind.Spark }]);
  expect([...loads]).toEqual([carried - 1]);
  expect(keys.size).toBe(1);
  expect(other.events.filter(({ is }) => is === 'threw')).toMatchObject([
    { who: tab.id, kind: ThrowKind.Spark },
  ]);
});

test('a flare is shown at once, and each that the server fires is shown once', async () => {
  const { time, join, start } = await party();
  const tab = await join({ quality: FAR });
  await start();
  const flares = (events) => events.filter((event) => event?.kind === EventKind.Flare);
  const shown = () => flares(tab.events.map(({ event }) => event));
  tab.strategy = () => ({ flare: true });
  expect(await time.until(() => shown().length > 0)).toBeLessThanOrEqual(20);
  expect(tab.scene.cooldowns.flare).toBeGreaterThan(0);
  await time.pass(19_000);
  expect(shown()).toHaveLength(3);
  expect(shown()).toEqual(flares(tab.got('Frame').flatMap(({ events }) => events)));
});
