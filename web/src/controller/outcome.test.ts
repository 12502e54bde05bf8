import { expect, test } from 'vitest';
import { Outcome } from './outcome.tsx';

const ada = { id: 1, name: 'Ada', place: 1, team: 0, score: 12 };
const results = { standings: [ada, { ...ada, id: 2, name: 'Ben', place: 2 }], teams: [] };

function toldTo(you) {
  const [headline, summary] = Outcome({ results, cup: null, you }).props.children;
  return [headline.props.children, summary.props.children];
}

test('a newcomer who gets the id of a player who has left is not told that player’s result', () => {
  expect(toldTo({ id: 1, name: 'Ada' })).toEqual(['You win!', 'You came 1st with 12 points']);
  expect(toldTo({ id: 1, name: 'Cy' })).toEqual(['Ada wins!', '']);
});
