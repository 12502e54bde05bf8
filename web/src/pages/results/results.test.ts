import { expect, test } from 'vitest';
import { isolate } from '../text.ts';
import { awardsOf } from './awards.ts';
import { headlineOf } from './headline.ts';

const ada = { name: 'Ada', place: 1, team: 0, stolen: 7, banked: 30, moths: 0 };
const ben = { name: 'Ben', place: 2, team: 0, stolen: 9, banked: 30, moths: 0 };

test('an award goes to all who tie for it, and to nobody for nothing', () => {
  expect(awardsOf([ada, ben])).toEqual([
    { title: 'Most stolen', winners: [ben], feat: '9 knocked loose' },
    { title: 'Best banker', winners: [ada, ben], feat: '30 banked' },
  ]);
  expect(awardsOf([])).toEqual([]);
});

test('the headline speaks to its reader', () => {
  const solo = { standings: [ada, ben], teams: [] };
  expect(headlineOf(solo, ada)).toBe('You win!');
  expect(headlineOf(solo, ben)).toBe(`${isolate('Ada')} wins!`);
  expect(headlineOf({ standings: [ada, { ...ben, place: 1 }], teams: [] }, ada)).toBe('It’s a tie!');

  expect(headlineOf({ ...solo, teams: [3, 8] }, { team: 2 })).toBe('Your team wins!');
  expect(headlineOf({ ...solo, teams: [3, 8] }, undefined)).toBe('Sky wins!');
  expect(headlineOf({ ...solo, teams: [8, 3, 8] }, { team: 1 })).toBe('It’s a tie!');
});
