import { expect, test } from 'vitest';
import { EventKind, Phase } from '../../../shared/protocol/protocol.ts';
import { Buzzes, FOUND, ROUND_BEGINS } from './vibration.ts';

const scene = (changes = {}) => ({
  own: { id: 1 },
  phase: Phase.Play,
  cover: { state: 'open' },
  events: [],
  ...changes,
});
const after = (...events) =>
  new Buzzes().of(
    scene({ events: events.map(([kind, who, whom]) => ({ is: 'event', event: { kind, who, whom } })) }),
  );

test('a player feels only what concerns their own lantern, and the worst of it', () => {
  expect(after([EventKind.Hit, 2, 3], [EventKind.Banked, 2, 0])).toBeUndefined();
  // A moth's id may equal the player's.
  expect(after([EventKind.Bite, 1, 2])).toBeUndefined();
  const [hits, isHit] = [after([EventKind.Hit, 1, 2]), after([EventKind.Hit, 2, 1])];
  expect(isHit[0]).toBeGreaterThan(hits[0]);
  expect(after([EventKind.Hit, 2, 1], [EventKind.Snuffed, 2, 1])[0]).toBeGreaterThan(isHit[0]);
});

test('the start of play and being found are each felt once', () => {
  const buzzes = new Buzzes();
  const found = { cover: { state: 'found' } };
  const felt = [{ phase: Phase.Countdown }, {}, {}, found, found].map((changes) => buzzes.of(scene(changes)));
  expect(felt).toEqual([undefined, ROUND_BEGINS, undefined, FOUND, undefined]);
});
