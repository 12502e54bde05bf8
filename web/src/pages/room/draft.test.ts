import { expect, test } from 'vitest';
import { completionsOf } from './completion.ts';
import { Draft } from './draft.ts';

const you = { id: 1, person: 11, name: 'Ada', seated: true, team: 1 };
const fern = { id: 2, person: 22, name: 'Fern' };
const twin = { id: 3, person: 33, name: 'Fern 2' };
const others = [fern, twin, { id: 4, person: 44, name: 'Old "Fox"' }, { id: 5, name: 'Fennel', bot: true }];

const offered = (typed, hosting = false) => completionsOf(typed, others, hosting).map(({ text }) => text);

function recorder() {
  const calls = [];
  const record =
    (what) =>
    (...values) =>
      calls.push([what, ...values]);
  return { calls, say: record('say'), command: record('command'), refuse: record('refuse') };
}

test('a verb is completed from those that the player may use, and a name from the people who are here', () => {
  expect(offered('/w')).toEqual(['/w ', '/watch ', '/who ']);
  expect([offered('/ki'), offered('/ki', true)]).toEqual([[], ['/kick ']]);
  expect(offered('/w fe')).toEqual(['/w "Fern" ', '/w "Fern 2" ']);
  expect(offered('/report old')).toEqual(['/report #4 ']);
  expect(offered('/w 2')).toEqual(['/w "Fern 2" ']);
  for (const typed of ['fe', '/me fe', '/w "Fern" ', '/w Fern hello'])
    expect(offered(typed), typed).toEqual([]);
});

test('a completed name reaches that person, and nobody who has since taken the name or the id', () => {
  const [draft, session] = [new Draft(), recorder()];
  draft.complete(completionsOf('/w fe', others, false)[0]);
  draft.text.value += '2 apples';
  expect(draft.send(session, you, [{ ...fern, person: 99 }, twin])).toBe(false);
  expect(draft.send(session, you, others)).toBe(true);
  expect(session.calls).toEqual([
    ['refuse', { id: 'That player has left.' }],
    ['command', 'w', 2, '2 apples'],
  ]);
});

test.each([
  [{ team: 2 }, ['command', 'team', 0, 'go left']],
  [{ team: 0 }, ['say', 'go left']],
  [{ seated: false }, ['say', 'go left']],
])('a line for a team that the writer has left (%o) is held back once', (change, sent) => {
  const [draft, session] = [new Draft(), recorder()];
  draft.team.value = 1;
  draft.text.value = 'go left';
  for (const goes of [false, true]) expect(draft.send(session, { ...you, ...change }, others)).toBe(goes);
  expect(session.calls).toEqual([['refuse', { id: expect.stringContaining('Not sent') }], sent]);
});
