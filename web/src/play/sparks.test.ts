// The spark set and own pickups, against the real server.

import { expect, test } from 'vitest';
import { Buttons } from '../../../shared/motion/motion.ts';
import { FAR, party } from '../../lockstep/party.ts';
import { gather } from '../../lockstep/strategies.ts';

const listed = (sparks) => sparks.map(({ id, x, y, value }) => [id, x, y, value]).sort(([a], [b]) => a - b);

/** Lets everything come to rest, and compares a tab's sparks with the snapshot that a newcomer gets. */
async function expectServersSparks({ time, join }, players, tab) {
  for (const player of players) player.strategy = () => ({});
  await time.pass(1200);
  const newcomer = await join({ watch: true });
  expect(listed(tab.scene.sparks)).toEqual(listed(newcomer.got('Snapshot')[0].sparks));
}

/** How many sparks a tab has been told of by frames alone, since its last snapshot. */
function changesSinceSnapshot({ network: { received } }) {
  const since = received.slice(received.findLastIndex(({ type }) => type === 'Snapshot') + 2);
  return since.flatMap(({ appeared = [], taken = [] }) => [...appeared, ...taken]).length;
}

async function twoGatherers(seed) {
  const table = await party({ seed });
  const players = [await table.join({ quality: FAR }), await table.join()];
  await table.start();
  for (const player of players)
    player.strategy = (scene) => ({ ...gather(scene), throw: scene.own.carried > 2 });
  return { table, players };
}

test.each([1, 2, 3])('frames alone keep the sparks equal to the server’s (seed %i)', async (seed) => {
  const { table, players } = await twoGatherers(seed);
  const [tab] = players;
  await table.time.pass(6000);
  tab.network.stall(300);
  await table.time.pass(6000);
  await expectServersSparks(table, players, tab);
  expect(changesSinceSnapshot(tab)).toBeGreaterThan(10);
});

test('after skipped frames the sparks equal the server’s again', async () => {
  const { table, players } = await twoGatherers(4);
  const [tab] = players;
  tab.network.stall(5000);
  await table.time.pass(5500);
  const steps = tab.got('Frame').map(({ step }) => step);
  expect(Math.max(...steps.slice(1).map((step, i) => step - steps[i]))).toBeGreaterThan(150);
  await expectServersSparks(table, players, tab);
});

test('a pickup is shown at once and once only, and the load never dips', async () => {
  const { time, join, start } = await party();
  const tab = await join({ quality: FAR });
  const confirmed = () => tab.got('Frame').flatMap(({ taken }) => taken.map(({ spark }) => spark));
  const gathered = new Map();
  tab.strategy = gather;
  tab.onScene = ({ events, sparks, own }) => {
    for (const { spark } of events.filter(({ is }) => is === 'gathered')) {
      expect(confirmed()).not.toContain(spark.id);
      gathered.set(spark.id, spark.value);
    }
    expect(sparks.filter(({ id }) => gathered.has(id))).toEqual([]);
    expect(own.carried).toBe([...gathered.values()].reduce((sum, value) => sum + value, 0));
  };
  await start();
  await time.until(() => gathered.size >= 4);
  tab.strategy = () => ({});
  await time.pass(1000);
  expect(confirmed()).toEqual(tab.did('gathered').map(({ spark }) => spark.id));
});

test('a pickup that the server does not confirm is put back', async () => {
  const { time, join, start } = await party();
  const tab = await join({ quality: FAR });
  await start();
  await time.pass(500);
  const before = { sparks: listed(tab.scene.sparks), carried: tab.scene.own.carried };
  const pickups = tab.did('gathered').length;

  // The server hears of no movement, so the lantern gets to the spark on this screen alone.
  const stay = (input) => ({ ...input, buttons: input.buttons & ~(Buttons.Move | Buttons.Dash) });
  tab.network.tamper = (message) => ({ ...message, inputs: message.inputs.map(stay) });
  tab.strategy = gather;
  await time.until(() => tab.did('gathered').length > pickups);
  expect(tab.scene.own.carried).toBeGreaterThan(before.carried);
  expect(tab.scene.sparks.length).toBeLessThan(before.sparks.length);

  tab.strategy = () => ({});
  await time.pass(1000);
  expect({ sparks: listed(tab.scene.sparks), carried: tab.scene.own.carried }).toEqual(before);
});
