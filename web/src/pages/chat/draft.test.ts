import { expect, test } from 'vitest';
import { ChatKind } from '../../../../shared/protocol/protocol.ts';
import { completionsOf } from './completion.ts';
import { ChatDraft } from './draft.ts';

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
  expect(offered('/w')).toEqual(['/w ', '/watch ', '/where ', '/who ']);
  expect([offered('/ki'), offered('/ki', true)]).toEqual([[], ['/kick ']]);
  expect(offered('/w fe')).toEqual(['/w "Fern" ', '/w "Fern 2" ']);
  expect(offered('/report old')).toEqual(['/report #4 ']);
  expect(offered('/w 2')).toEqual(['/w "Fern 2" ']);
  for (const typed of ['fe', '/me fe', '/w "Fern" ', '/w Fern hello'])
    expect(offered(typed), typed).toEqual([]);
});

test('a completed name reaches that person, and nobody who has since taken the name or the id', () => {
  const [draft, session] = [new ChatDraft(), recorder()];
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
  const [draft, session] = [new ChatDraft(), recorder()];
  draft.team.value = 1;
  draft.text.value = 'go left';
  for (const goes of [false, true]) expect(draft.send(session, { ...you, ...change }, others)).toBe(goes);
  expect(session.calls).toEqual([['refuse', { id: expect.stringContaining('Not sent') }], sent]);
});

test('a house rule’s commands are completed too, each once', () => {
  const all = completionsOf('/re', others, false, ['record', 'record', 'resume', 'ready', 'wave']);
  expect(all.map(({ text }) => text)).toEqual(['/ready ', '/record ', '/report ']);
});

const refusal = { kind: ChatKind.Error, from: 0 };

test('a refused whisper comes back to the box, and is still for the same person', () => {
  const [draft, session] = [new ChatDraft(), recorder()];
  draft.complete(completionsOf('/w fe', others, false)[0]);
  draft.text.value += 'psst';
  draft.send(session, you, others);
  draft.hear({ kind: ChatKind.Room, from: fern.id }, you.id);
  expect(draft.text.value).toBe('');
  draft.hear(refusal, you.id);
  draft.send(session, you, others);
  expect(session.calls).toEqual(Array(2).fill(['command', 'w', 2, 'psst']));
});

test('a refused line for the team comes back as one for the team', () => {
  const draft = new ChatDraft();
  [draft.team.value, draft.text.value] = [1, 'go left'];
  draft.send(recorder(), you, others);
  draft.team.value = 0;
  draft.hear(refusal, you.id);
  expect([draft.team.value, draft.text.value]).toEqual([1, 'go left']);
});

test.each([
  ['hello', [{ kind: ChatKind.Room, from: you.id }], ''],
  ['/report Fern rude', [{ kind: ChatKind.Notice, from: 0 }], ''],
  ['/ready', [], ''],
  ['hello', [], 'something new'],
])('a refusal brings back nothing that was taken, and replaces nothing: %s', (text, answers, typed) => {
  const draft = new ChatDraft();
  draft.text.value = text;
  draft.send(recorder(), you, others);
  draft.text.value = typed;
  for (const line of [...answers, refusal]) draft.hear(line, you.id);
  expect(draft.text.value).toBe(typed);
});
