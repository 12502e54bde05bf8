// A stay in a room, against the real server: hiding, resuming, watching and talking.

import { expect, test } from 'vitest';
import { NEUTRAL } from '../../../shared/motion/motion.ts';
import { ChatKind, Flags, Phase, Reason } from '../../../shared/protocol/protocol.ts';
import { FAR, party } from '../../lockstep/party.ts';
import { gather } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

async function playing(options) {
  const table = await party(options);
  const tab = await table.join({ quality: FAR });
  tab.strategy = gather;
  await table.start();
  await table.time.pass(2000);
  return { ...table, tab };
}

/** Checks that the player steers, and that prediction has settled. */
async function expectInControl(time, tab) {
  await time.pass(1000);
  const { corrections } = tab;
  const gathered = tab.did('gathered').length;
  await time.pass(4000);
  expect(tab.session.status.value).toEqual({ is: 'open' });
  expect(tab.scene.own.flags & Flags.StandIn).toBe(0);
  expect(tab.did('gathered').length).toBeGreaterThan(gathered);
  expect(tab.corrections).toBe(corrections);
}

test('hiding sends a neutral input at once, and a short absence costs no correction', async () => {
  const { time, tab } = await playing();
  tab.hide();
  expect(tab.network.sent.at(-1).inputs.at(-1)).toEqual(NEUTRAL);
  await time.pass(1200);
  tab.show();
  await expectInControl(time, tab);
  expect(tab.corrections).toBe(0);
});

test('a tab that is hidden for minutes stays, and returns straight to the present', async () => {
  const { time, tab } = await playing();
  const { corrections } = tab;
  tab.hide();
  await time.pass(150_000);
  const frames = tab.got('Frame');
  expect(frames.filter(({ step }, i) => step > frames[i - 1]?.step + 3)).toEqual([]);
  expect(frames.flatMap(({ taken }) => taken).length).toBeGreaterThan(50);
  expect(tab.network.sockets).toBe(1);
  expect(tab.corrections).toBe(corrections);

  tab.network.sent.length = 0;
  tab.show();
  expect(frames.at(-1).elapsed - tab.scene.elapsed).toBeLessThan(10);
  // Pickups may be predicted at once, but none from the past is shown.
  const past = frames.filter(({ elapsed }) => elapsed < tab.scene.elapsed).flatMap(({ taken }) => taken);
  expect(tab.scene.events.filter(({ spark }) => past.some((taken) => taken.spark === spark?.id))).toEqual([]);
  expect(tab.scene.events.filter(({ is }) => is !== 'gathered').length).toBeLessThan(3);
  await time.pass(100);
  expect(tab.network.sent.flatMap(({ inputs }) => inputs).length).toBeLessThanOrEqual(7);
  await expectInControl(time, tab);
});

test('a machine that has slept, and whose clock has lost that time, finds the room’s step again', async () => {
  const { time, tab } = await playing();
  await tab.sleep(6000);
  await time.pass(1000);
  await expectInControl(time, tab);
  expect(tab.got('Frame').at(-1).elapsed - tab.scene.elapsed).toBeLessThan(12);
});

test('a dropped link resumes the same seat, and sends what was said meanwhile', async () => {
  const { time, tab } = await playing();
  const { id } = tab;
  tab.network.drop();
  expect(tab.session.status.value).toEqual({ is: 'reconnecting', attempt: 1 });
  tab.session.say('still here');
  await time.until(() => tab.session.status.value.is === 'open');
  await expectInControl(time, tab);
  expect(tab.id).toBe(id);
  expect(tab.session.roster.value).toMatchObject({ host: id, members: [{ id, connected: true }] });
  expect(tab.session.chat.value.filter(({ kind }) => kind === ChatKind.Room)).toMatchObject([
    { text: 'still here' },
  ]);
});

test('a link that goes silent is replaced within 15 s, once', async () => {
  const { time, tab } = await playing();
  const { id } = tab;
  tab.network.goSilent();
  await time.until(() => tab.got('Welcome').length === 2, 15_000);
  await expectInControl(time, tab);
  expect(tab.id).toBe(id);
  expect(tab.network.sockets).toBe(2);
});

test('a duplicated tab takes the seat, and the first says why and stops', async () => {
  const { time, join, tab } = await playing();
  const twin = await join({ token: tab.session.welcome.value.token });
  twin.strategy = gather;
  await expectInControl(time, twin);
  expect(twin.id).toBe(tab.id);
  expect(tab.session.status.value).toMatchObject({ is: 'ended', goodbye: { reason: Reason.Displaced } });
  expect(tab.network.sockets).toBe(1);
});

test('a spectator echoes, comes back from being skipped, and can take a seat', async () => {
  const { time, join, tab } = await playing();
  const watcher = await join({ quality: FAR, watch: true });
  watcher.strategy = gather;
  watcher.network.stall(4000);
  await time.pass(8000);
  expect(watcher.scene.own).toBeNull();
  expect(distance(watcher.scene.lanterns[0], tab.scene.own)).toBeLessThan(4000);
  expect(tab.scene.elapsed - watcher.scene.elapsed).toBeLessThan(6);
  expect(watcher.session.netStats().ping).toBeGreaterThan(90);
  expect(watcher.session.netStats().ping).toBeLessThan(260);

  watcher.session.command('sit');
  await expectInControl(time, watcher);
  expect(watcher.corrections).toBe(0);
});

test('results come when a round ends and go when the next begins, with no correction', async () => {
  const { time, start, tab } = await playing({ settings: { roundSeconds: '30' } });
  const { arena } = tab.scene;
  await time.until(() => tab.scene.phase === Phase.Results, 30_000);
  expect(tab.session.results.value.standings).toMatchObject([{ id: tab.id, place: 1 }]);
  expect(tab.scene.arena).toBe(arena);
  await start();
  expect(tab.session.results.value).toBeNull();
  expect(tab.scene.arena).not.toBe(arena);
  await expectInControl(time, tab);
  expect(tab.corrections).toBe(0);
});

test('the net graph has the ping, the traffic and a bounded history', async () => {
  const { time, tab } = await playing();
  await time.pass(35_000);
  const stats = tab.session.netStats();
  expect(stats.ping).toBe(FAR.roundTrip);
  expect(stats.history).toHaveLength(120);
  expect(stats.lead).toBeGreaterThan(FAR.roundTrip - 2 * FAR.jitter);
  expect(stats.bytesOut).toBeGreaterThan(300);
  expect(stats.bytesIn).toBeGreaterThan(stats.bytesOut);
});

test('an overlong line is refused with a reason, and leaving frees the seat', async () => {
  const { time, join, tab } = await playing();
  const guest = await join();
  guest.session.say('x'.repeat(5000));
  expect(guest.session.chat.value.at(-1)).toMatchObject({
    kind: ChatKind.Error,
    text: 'That is too long to send.',
  });
  guest.session.leave();
  await time.pass(1000);
  expect(guest.session.status.value).toMatchObject({ is: 'ended', goodbye: { reason: Reason.Left } });
  expect(tab.session.roster.value.members).toMatchObject([{ id: tab.id }]);
});
