import { expect, test } from 'vitest';
import { ColumnUnit, Outcome, Win } from '../../../../shared/protocol/protocol.ts';
import { awardsOf } from './awards.ts';
import { headlineOf, isRanked, summaryOf } from './headline.ts';

const game = {
  id: 'hold',
  win: Win.Points,
  columns: [
    { id: 'held', label: 'Held', unit: ColumnUnit.Seconds },
    { id: 'saves', label: 'Saves', unit: ColumnUnit.Count },
  ],
};
const standing = (name, more) => ({
  name,
  team: 0,
  place: 2,
  columns: [0, 0],
  stolen: 0,
  banked: 9,
  ...more,
});
const results = (standings, more) => ({ game, standings, teams: [], outcome: Outcome.Placed, ...more });

test('the winner is whom the mode names, whatever the scores', () => {
  const ada = standing('Ada', { won: true, place: 1, score: 0 });
  const ben = standing('Ben', { score: 75, columns: [75, 0] });
  expect([ada, ben].map((own) => headlineOf(results([ada, ben]), own))).toEqual(['You win!', 'Ada wins!']);
  expect(summaryOf(results([ada, ben]), ben)).toBe('You came 2nd · Held: 1:15');

  const teams = results(
    [
      { ...ada, team: 2 },
      { ...ben, team: 1 },
    ],
    { teams: [75, 0] },
  );
  expect(teams.standings.map((own) => headlineOf(teams, own))).toEqual(['Your team wins!', 'Sky wins!']);

  const shared = results([ada, standing('Cat', { won: true }), ben]);
  expect([ada, ben].map((own) => headlineOf(shared, own))).toEqual([
    'You share the win!',
    '2 players share the win',
  ]);
});

test.each([
  [Outcome.AllWon, 'Everybody wins!'],
  [Outcome.AllLost, 'The round is lost'],
  [Outcome.NoWinner, 'No winner this time'],
])('outcome %i has no places, even for the team that scored most', (outcome, headline) => {
  const own = standing('Ada', { team: 1, place: 1, won: outcome === Outcome.AllWon });
  const ended = results([own], { outcome, teams: [9, 0] });
  expect([headlineOf(ended, own), summaryOf(ended, own), isRanked(ended)]).toEqual([
    headline,
    'Held: 0:00',
    false,
  ]);
});

test('awards are for a mode’s columns, and not for banking', () => {
  const standings = [standing('Ada', { columns: [75, 1] }), standing('Ben', { columns: [3, 4] })];
  const given = (win) =>
    awardsOf(standings, { ...game, win }).map(
      ({ title, winners, feat }) => `${title} ${winners[0].name} ${feat}`,
    );
  expect(given(Win.Points)).toEqual(['Saves Ben 4']);
  expect(given(Win.Together)).toEqual(['Held Ada 1:15', 'Saves Ben 4']);
});
