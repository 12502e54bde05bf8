import { expect, test } from 'vitest';
import type { Heat, Tournament } from '../api.gen.ts';
import { roomFor, standingOf, type Wishes } from './standing.ts';

const on = (room: string, ...entrants: number[]): Heat => ({
  state: 'playing',
  attempt: 1,
  places: 1,
  room,
  lines: entrants.map((entrant) => ({ entrant })),
});
const done: Heat = {
  state: 'done',
  attempt: 1,
  places: 1,
  lines: [{ entrant: 1, place: 1, goesOn: true }, { entrant: 4 }],
};

function roomOf(number: number | undefined, heats: Heat[], wishes: Partial<Wishes> = {}) {
  const entrants = [1, 2, 3, 4].map((each) => ({ number: each, name: '' }));
  const tournament = { entrants, stages: [{ heats }] } as Tournament;
  const all = { chosen: null, declined: [], organiser: false, ...wishes };
  const room = roomFor(tournament, standingOf(tournament, number), all);
  return room && `${room.audience ? 'watch' : 'play'} ${room.code}`;
}

test('a player’s own heat comes before one that they chose to watch, unless they have left it', () => {
  const heats = [on('A', 1, 4), on('B', 2, 3)];
  expect(roomOf(2, heats, { chosen: 'A' })).toBe('play B');
  expect(roomOf(2, heats, { chosen: 'A', declined: ['B'] })).toBe('watch A');
  expect(roomOf(2, heats, { declined: ['B'] })).toBeNull();
});

test('whoever is out watches a heat, and whoever is through stays on the bracket', () => {
  const heats = [done, on('B', 2, 3)];
  expect([4, 1, undefined].map((number) => roomOf(number, heats))).toEqual(['watch B', null, null]);
  expect(roomOf(4, heats, { declined: ['B'] })).toBeNull();
});

test('everybody but the organiser is taken to the final', () => {
  const final = [on('F', 1, 2)];
  expect([1, 3, undefined].map((number) => roomOf(number, final))).toEqual(['play F', 'watch F', 'watch F']);
  expect(roomOf(undefined, final, { organiser: true })).toBeNull();
  expect(roomOf(1, final, { organiser: true })).toBe('play F');
});
