import { expect, test } from 'vitest';
import { EMOTES as EMOTE_COUNT, MAX_SEATS, MAX_TEAMS } from '../../../shared/protocol/protocol.ts';
import { LOOKS } from './art/looks.ts';
import {
  colourOf,
  EMOTE_NAMES,
  EMOTES,
  LOOK_NAMES,
  markingOf,
  pendantOf,
  shapeOf,
  TEAM_NAMES,
  teamName,
} from './palette.ts';

test('no two seats have both colour and shape in common', () => {
  const seats = Array.from({ length: MAX_SEATS }, (_, slot) => ({ slot, team: 0 }));
  expect(new Set(seats.map((seat) => colourOf(seat) + shapeOf(seat))).size).toBe(MAX_SEATS);
});

test.each([0, 2, 3, 4])('in %i teams, no two lanterns look alike without colour', (teams) => {
  const seats = Array.from({ length: MAX_SEATS }, (_, slot) => ({ slot, team: teams && (slot % teams) + 1 }));
  expect(new Set(seats.map((seat) => `${markingOf(seat)} ${pendantOf(seat)}`)).size).toBe(MAX_SEATS);
});

test('teams are told apart by shape alone, and by colour alone', () => {
  const seats = Array.from({ length: MAX_SEATS }, (_, slot) => ({ slot, team: (slot % MAX_TEAMS) + 1 }));
  expect(new Set(seats.map(shapeOf)).size).toBe(MAX_TEAMS);
  expect(new Set(seats.map(colourOf)).size).toBe(MAX_TEAMS);
});

test('every team, emote and look has a name', () => {
  expect(TEAM_NAMES).toHaveLength(MAX_TEAMS);
  expect(TEAM_NAMES.map((_, index) => teamName(index + 1))).toEqual(TEAM_NAMES.map(({ id }) => id));
  expect([EMOTES.length, EMOTE_NAMES.length]).toEqual([EMOTE_COUNT, EMOTE_COUNT]);
  expect(LOOK_NAMES).toHaveLength(LOOKS.length);
});
