import { expect, test } from 'vitest';
import { awardsOf } from './awards.ts';
import { headlineOf, summaryOf } from './headline.ts';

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
  expect(headlineOf(solo, ben)).toBe('Ada wins!');
  expect(headlineOf({ standings: [ada, { ...ben, place: 1 }], teams: [] }, ada)).toBe('It’s a tie!');

  expect(headlineOf({ ...solo, teams: [3, 8] }, { team: 2 })).toBe('Your team wins!');
  expect(headlineOf({ ...solo, teams: [3, 8] }, undefined)).toBe('Sky wins!');
  expect(headlineOf({ ...solo, teams: [8, 3, 8] }, { team: 1 })).toBe('It’s a tie!');
});

test('nobody wins a round that was called off, had no rival team, or had no score', () => {
  const own = { ...ada, team: 1, score: 12 };
  const told = (more) => {
    const results = { standings: [own], teams: [12, 0], ...more };
    return [headlineOf(results, own), summaryOf(results, own)];
  };
  expect(told({})).toEqual(['Your team wins!', 'Your team came 1st, and you scored 12']);
  expect(told({ uncontested: true })).toEqual(['No rivals, so nobody wins', 'You scored 12 points']);
  expect(told({ calledOff: true })).toEqual([
    'The round was called off',
    expect.stringContaining('nothing counts'),
  ]);
  expect(told({ standings: [{ ...ada, score: 0 }], teams: [] })[0]).toBe('The round is over');
});
