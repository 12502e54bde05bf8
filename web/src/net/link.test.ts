import { expect, test } from 'vitest';
import { decode, encode } from '../../../shared/protocol/codec.ts';
import {
  CLIENT_MESSAGES,
  CLOSE_CODE_BASE,
  FEATURES,
  MAX_HOPS,
  PartKind,
  Reason,
  SERVER_MESSAGES,
} from '../../../shared/protocol/protocol.ts';
import { seeded, Time } from '../../lockstep/time.ts';
import { Link } from './link.ts';

const WELCOME = { type: 'Welcome', you: 1, code: 'CDFHJK', token: 'secret' };
const SYNC = { type: 'Sync', scores: [], teams: [] };
const GOODBYE = { type: 'Goodbye', text: '', node: '', direct: '', everywhere: false };
const ELSEWHERE = { ...GOODBYE, reason: Reason.Elsewhere, node: 'b' };
const ABNORMAL_CLOSE = 1006;

/** A link whose sockets the test answers by hand. */
function dial({ seed = 1, name = 'Fern' } = {}) {
  const time = new Time();
  const page = { frozenUntil: 0 };
  const sockets = [];
  const platform = {
    now: () => time.now,
    random: seeded(seed),
    after: (ms, run) => time.at(Math.max(time.now + ms, page.frozenUntil), run),
    connect(url, listener) {
      const socket = {
        ...listener,
        url,
        at: time.now,
        sent: [],
        hungUp: false,
        say: (message) => listener.received(encode(SERVER_MESSAGES, message)),
        send: (data) => socket.sent.push(...decode(CLIENT_MESSAGES, data)),
        close() {
          socket.hungUp = true;
        },
      };
      sockets.push(socket);
      return socket;
    },
  };
  const greeting = { build: '', name, code: '', token: '', device: 'd', password: '', watch: false };
  const link = new Link(platform, 'ws://lockstep', greeting, () => {});
  const admit = () => {
    sockets.at(-1).opened();
    sockets.at(-1).say(WELCOME);
  };
  return { time, page, sockets, link, admit };
}

test('a socket that never opens is unreachable, whether it fails or hangs', async () => {
  const failed = dial();
  failed.sockets[0].closed(ABNORMAL_CLOSE);
  const hung = dial();
  for (const { time, link, sockets } of [failed, hung]) {
    await time.pass(15_000);
    expect(link.status.value).toEqual({ is: 'unreachable' });
    expect(sockets).toHaveLength(1);
  }
});

const FINAL = Object.entries(Reason).filter(([, reason]) => reason !== Reason.Elsewhere);

test.each(FINAL)('a goodbye for the reason %s resumes or ends', async (name, reason) => {
  const { time, sockets, link, admit } = dial();
  admit();
  const parts = [{ name: '', kind: PartKind.Message, text: 'Why.', number: 0, script: '' }];
  const goodbye = { ...GOODBYE, reason, text: 'Why.', parts };
  sockets[0].say(goodbye);
  sockets[0].closed(CLOSE_CODE_BASE + reason);
  await time.pass(5000);
  const resumes = ['Slow', 'Silent', 'Stopping', 'Unavailable'].includes(name);
  expect(link.status.value).toEqual(resumes ? { is: 'reconnecting', attempt: 1 } : { is: 'ended', goodbye });
  expect(sockets).toHaveLength(resumes ? 2 : 1);
});

test('the close code stands in for a lost goodbye', () => {
  const { sockets, link, admit } = dial();
  admit();
  sockets[0].closed(CLOSE_CODE_BASE + Reason.Displaced);
  expect(link.status.value).toMatchObject({ is: 'ended', goodbye: { reason: Reason.Displaced } });
});

test('a drop resumes with the room and token of the welcome', async () => {
  const { time, sockets, link, admit } = dial();
  admit();
  sockets[0].closed(ABNORMAL_CLOSE);
  await time.until(() => sockets[1], 300);
  admit();
  expect(sockets[1].sent).toMatchObject([
    { type: 'Hello', name: 'Fern', code: 'CDFHJK', token: 'secret', features: [...FEATURES] },
  ]);
  expect(link.status.value).toEqual({ is: 'open' });
});

async function retriesAfterDrop({ time, sockets, link }) {
  const dropped = time.now;
  const first = sockets.length;
  while (link.status.value.is !== 'unreachable') {
    const count = sockets.length;
    sockets.at(-1).closed(ABNORMAL_CLOSE);
    await time.until(() => sockets.length > count || link.status.value.is === 'unreachable');
  }
  return sockets.slice(first).map(({ at }) => at - dropped);
}

test('retries back off, differ between players, and stop when the seat has lapsed', async () => {
  const [one, other] = [dial({ seed: 1 }), dial({ seed: 2 })];
  one.admit();
  other.admit();
  const times = await retriesAfterDrop(one);
  expect(times[0]).toBeLessThanOrEqual(250);
  expect(times[6] - times[5]).toBeGreaterThanOrEqual(2000);
  expect(times.at(-2)).toBeLessThan(60_000);
  expect(times.at(-1)).toBeGreaterThan(59_990);
  expect(await retriesAfterDrop(other)).not.toEqual(times);
});

test('the minute is counted from the last drop', async () => {
  const dialled = dial();
  dialled.admit();
  dialled.sockets[0].closed(ABNORMAL_CLOSE);
  await dialled.time.pass(5000);
  dialled.admit();
  expect((await retriesAfterDrop(dialled)).at(-1)).toBeGreaterThan(59_990);
});

test('a silent link is noticed within 15 s and replaced once, whatever it says later', async () => {
  const { time, sockets, link, admit } = dial();
  admit();
  await time.until(() => sockets[1], 15_000);
  admit();
  sockets[0].say({ ...GOODBYE, reason: Reason.Displaced, text: 'Taken.' });
  sockets[0].closed(ABNORMAL_CLOSE);
  await time.pass(5000);
  expect(sockets.map(({ hungUp }) => hungUp)).toEqual([true, false]);
  expect(link.status.value).toEqual({ is: 'open' });
});

test('a stall shows within 2 s and ends with the next message, and the sparsest frames are none', async () => {
  const { time, sockets, link, admit } = dial();
  admit();
  const seen = new Set();
  link.stalled.subscribe((stalled) => seen.add(stalled));
  for (let frame = 0; frame < 20; frame++) {
    await time.pass(frame % 2 ? 500 : 1000);
    sockets[0].say(SYNC);
  }
  expect([...seen]).toEqual([false]);
  await time.pass(1800);
  expect(link.stalled.value).toBe(true);
  sockets[0].say(SYNC);
  expect(link.stalled.value).toBe(false);
  expect(sockets).toHaveLength(1);
});

test.each(['down', 'silent'])('leaving while the link is %s is said on the next socket', async (how) => {
  const { time, sockets, link, admit } = dial();
  admit();
  if (how === 'down') sockets[0].closed(ABNORMAL_CLOSE);
  link.leave();
  await time.until(() => sockets[1], 15_000);
  admit();
  expect(sockets[1].sent).toMatchObject([{ token: 'secret' }, { verb: 'leave' }]);
  sockets[1].say({ ...GOODBYE, reason: Reason.Left });
  await time.pass(70_000);
  expect(link.status.value).toMatchObject({ is: 'ended', goodbye: { reason: Reason.Left } });
  expect(sockets).toHaveLength(2);
});

test('a page that wakes to overdue timers before its messages raises no alarm', async () => {
  const { time, page, sockets, link, admit } = dial();
  admit();
  page.frozenUntil = 300_000;
  await time.pass(300_400);
  expect(link.stalled.value).toBe(false);
  sockets[0].say(SYNC);
  await time.pass(5000);
  expect(sockets).toHaveLength(1);
  expect(link.status.value).toEqual({ is: 'open' });
});

test('closing during a retry makes no further socket', async () => {
  const { time, sockets, link, admit } = dial();
  admit();
  sockets[0].closed(ABNORMAL_CLOSE);
  link.close();
  await time.pass(70_000);
  expect(sockets).toHaveLength(1);
});

test('a hello that cannot be sent, or an answer that cannot be read, ends with a reason', () => {
  const long = dial({ name: 'a'.repeat(1000) });
  long.sockets[0].opened();
  expect(long.link.status.value.goodbye.text).toMatch(/too long/);

  const garbled = dial();
  garbled.admit();
  garbled.sockets[0].received(new Uint8Array([0xc1]));
  expect(garbled.link.status.value.goodbye.text).toMatch(/cannot read/);
});

test("a link goes straight to the room's node, and after a drop asks again where that is", async () => {
  const { time, link, sockets, admit } = dial();
  sockets[0].opened();
  sockets[0].say({ ...ELSEWHERE, direct: 'wss://b/ws' });
  admit();
  await time.pass(3000);
  expect(link.status.value).toEqual({ is: 'open' });
  expect(sockets[1].sent).toEqual(sockets[0].sent);
  sockets[1].closed(ABNORMAL_CLOSE);
  await time.pass(250);
  expect(sockets.map((socket) => socket.url)).toEqual(['ws://lockstep', 'wss://b/ws', 'ws://lockstep']);
});

test.each(['fails', 'hangs'])('a node whose own address %s is relayed to from then on', async (how) => {
  const { time, sockets } = dial();
  sockets[0].say({ ...ELSEWHERE, direct: 'wss://b/ws' });
  if (how === 'fails') sockets[1].closed(ABNORMAL_CLOSE);
  await time.pass(2500);
  sockets[2].say({ ...ELSEWHERE, direct: 'wss://b/ws' });
  expect(sockets.slice(2).map((socket) => socket.url)).toEqual(Array(2).fill('ws://lockstep?node=b'));
});

test('nodes that point at each other are not followed for ever', () => {
  const { link, sockets } = dial();
  for (let i = 0; i <= MAX_HOPS; i++) sockets[i].say(ELSEWHERE);
  expect(sockets).toHaveLength(MAX_HOPS + 1);
  expect(link.status.value.is).toBe('ended');
});
