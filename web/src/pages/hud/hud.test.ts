import { beforeEach, expect, test } from 'vitest';
import { EventKind, Flags, Phase, Powers } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { NO_COVER } from '../../play/scene.ts';
import { Feed } from './feed.ts';
import { Hints, hintsSeen } from './hints.ts';
import { rank, topWith } from './ranking.ts';

function lantern(id, name, more = {}) {
  return { id, x: 0, y: 0, flame: 100, carried: 0, flags: 0, member: { id, name, team: 0 }, ...more };
}

function scene(own, more = {}) {
  const cooldowns = { dash: 0, throw: 0, flare: 0 };
  return {
    arena: {},
    phase: Phase.Play,
    own,
    lanterns: [own],
    moths: [],
    sparks: [],
    events: [],
    cooldowns,
    cover: NO_COVER,
    unseen: [],
    ...more,
  };
}

function read({ text, values }) {
  return t(
    text,
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value.name ?? value])),
  );
}

beforeEach(() => {
  hintsSeen.value = [];
});

test('each hint comes when it matters, one at a time, and never again', () => {
  const hints = new Hints();
  const shownAt = (seconds, own) => {
    hints.update(scene(lantern(1, 'Ada', own)), seconds * 1000, seconds > 0);
    return hints.shown.value;
  };
  expect(shownAt(0)).toBe('move');
  expect(shownAt(1, { carried: 9 })).toBe('move');
  expect(shownAt(3, { carried: 3 })).toBe(null);
  expect(shownAt(4, { carried: 9 })).toBe('bank');
  expect(shownAt(5, { carried: 9, flame: 80 })).toBe('bank');
  expect(shownAt(20, { carried: 9, flame: 80 })).toBe('dash');
  expect(shownAt(40, { carried: 9, flame: 80 })).toBe(null);
});

test('the hint on moving stays until the player has steered, whatever the lantern gathers', () => {
  const hints = new Hints();
  const drifting = scene(lantern(1, 'Ada', { carried: 5 }));
  for (const now of [0, 600_000]) hints.update(drifting, now, false);
  expect([hints.shown.value, hintsSeen.value]).toEqual(['move', []]);
  hints.update(drifting, 600_016, true);
  expect([hints.shown.value, hintsSeen.value]).toEqual([null, ['move']]);
});

test('a hint that a snuffing cuts short comes again', () => {
  hintsSeen.value = ['move'];
  const hints = new Hints();
  const shown = [0, Flags.Snuffed, 0].map((flags, now) => {
    hints.update(scene(lantern(1, 'Ada', { flame: 10, flags })), now, false);
    return hints.shown.value;
  });
  expect(shown).toEqual(['dash', null, 'dash']);
});

const BITE = { kind: EventKind.Bite, who: 2 };
const STRIKE = { kind: EventKind.Hit, who: 0 };

test.each([
  ['A moth snuffed Ada', 0, [BITE]],
  ['Lightning snuffed Ada', 0, [STRIKE]],
  ['A moth and lightning snuffed Ada', 0, [BITE, STRIKE]],
  ['Ada burned out', 0, [{ ...BITE, x: 9 }, { ...BITE, whom: 2 }, { kind: EventKind.Burn }]],
  ['Ben snuffed Ada', 2, [BITE]],
])('the feed says "%s"', (line, who, blows) => {
  const lanterns = [lantern(1, 'Ada'), lantern(2, 'Ben')];
  const events = [...blows, { kind: EventKind.Snuffed, who }].map((event) => ({
    is: 'event',
    event: { whom: 1, amount: 0, x: 5, y: 5, ...event },
  }));
  const feed = new Feed();
  feed.update(scene(lantern(3, 'Cat'), { lanterns, events }), 0);
  expect(feed.lines.value.map(({ story }) => read(story))).toEqual([line]);
});

test('no hint is spent on a countdown', () => {
  new Hints().update(scene(lantern(1, 'Ada'), { phase: Phase.Countdown }), 0);
  expect(hintsSeen.value).toEqual([]);
});

test('the feed tells of every theft that touches the player, of large ones otherwise, and then forgets', () => {
  const lanterns = [lantern(1, 'Ada'), lantern(2, 'Ben'), lantern(3, 'Cat')];
  const hit = (who, whom, amount) => ({ is: 'event', event: { kind: EventKind.Hit, who, whom, amount } });
  const feed = new Feed();
  const told = () => feed.lines.value.map(({ story }) => read(story));

  feed.update(
    scene(lanterns[0], { lanterns, events: [hit(2, 1, 1), hit(2, 3, 1), hit(0, 3, 6), hit(2, 9, 6)] }),
    0,
  );
  expect(told()).toEqual(['Ben knocked 1 loose from <b>you</b>', 'Lightning knocked 6 loose from Cat']);
  for (const now of [60_000, 60_016]) feed.update(scene(lanterns[0]), now);
  expect(told()).toEqual([]);
});

test('the short scoreboard always has the player on it, in the right place', () => {
  const members = [1, 2, 3, 4, 5].map((id) => ({ id, seated: id < 5 }));
  const scores = [9, 9, 5].map((score, index) => ({ id: index + 1, score }));
  const rows = topWith(rank({ members }, { scores }), 4, 3);
  expect(rows.map(({ member, place }) => [member.id, place])).toEqual([
    [1, 1],
    [2, 1],
    [4, 4],
  ]);
});

test('the feed tells an ambush once, and names a player who is hidden again', () => {
  const feed = new Feed();
  const events = [EventKind.Hit, EventKind.Ambush].map((kind) => ({
    is: 'event',
    event: { kind, who: 2, whom: 1, amount: 9 },
  }));
  feed.update(scene(lantern(1, 'Ada'), { events, unseen: [{ id: 2, name: 'Ben' }] }), 0);
  expect(feed.lines.value.map(({ story }) => [story.text.id, story.values.who.name])).toEqual([
    ['{who} ambushed <b>you</b>, spilling {count}', 'Ben'],
  ]);
});

test('a mode’s hints teach neither banking nor a power that the player lacks', () => {
  hintsSeen.value = ['move'];
  const mode = { arena: { game: { id: 'tag', columns: [{ id: 'points' }] } }, garden: { beacons: [] } };
  const shown = (own) => {
    const hints = new Hints();
    hints.update(scene(lantern(1, 'Ada', own), mode), 0, false);
    return hints.shown.value;
  };
  expect(shown({ carried: 9 })).toBe(null);
  expect(shown({ flame: 50 })).toBe('dash');
  expect(shown({ flame: 50, role: { state: 0, lacks: Powers.Dash } })).toBe(null);
});

test('a mode’s places order the scoreboard, and a newcomer is last', () => {
  const roster = { members: [1, 2, 3].map((id) => ({ id, seated: true })) };
  const scores = [
    { id: 2, score: 9, place: 2 },
    { id: 3, score: 0, place: 1 },
  ];
  expect(rank(roster, { scores }).map(({ member, place }) => [member.id, place])).toEqual([
    [3, 1],
    [2, 2],
    [1, 3],
  ]);
});
