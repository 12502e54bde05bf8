import { expect, test } from 'vitest';
import { keyOf } from '../../src/i18n/key.ts';
import { type Entry, pack } from './catalogue.ts';
import { directionFaults } from './direction.ts';
import { sourceFaults, translationFaults } from './entry-rules.ts';
import { findMessages, parseSource } from './source.ts';
import { untranslatedFaults } from './untranslated.ts';

const SPARKS = '{n, plural, one {# spark} other {# sparks}}';
const entry = (id: string, translation: string, fuzzy = false): Entry => ({
  id,
  translation,
  fuzzy,
  files: [],
});

test('extraction finds each kind of message, with its context and its comment', () => {
  const code = `const a = msg('One');
    // translators: A verb.
    const b = msgIn('replay', 'Play');
    const c = () => <p title={t(\`Two\`)}><Trans id="Hold <kbd>{key}</kbd>" values={{ key: t(a) }} /></p>;`;
  expect(findMessages(parseSource('a.tsx', code))).toEqual([
    { id: 'One', line: 1 },
    { id: 'Play', context: 'replay', comment: 'A verb.', line: 3 },
    { id: 'Two', line: 4 },
    { id: 'Hold <kbd>{key}</kbd>', line: 4 },
  ]);
});

test.each([
  '() => <p>ready</p>',
  '() => <img alt="map" />',
  "() => <p aria-label={a ? t('On') : 'off'} />",
  "() => <p>{a && 'sparks'}</p>",
  "const WIND = { name: 'Wind' }",
  "() => announce('The round is over.')",
  "() => t(a ? 'on' : 'off')",
  "const TITLE = t('Play')",
  '() => when.toLocaleDateString()',
  "() => t('{n, plural, other {# sparks}}', { n })",
])('untranslated text is found in %s', (code) => {
  expect(untranslatedFaults('a.tsx', code)).not.toEqual([]);
});

test.each([
  "() => <p class=\"big red button\" title={t('Play')}>{a === 'Enter' && t(a ? msg('On') : msg('Off'))} · 3</p>",
  '() => <h1>Glimwick</h1>',
  "// untranslated: the names of keys\nconst KEYS = [\n'Space',\n'Enter']",
  "() => { throw new Error('No canvas here.') }",
])('nothing is found in %s', (code) => {
  expect(untranslatedFaults('a.tsx', code)).toEqual([]);
});

test.each([
  ['a { margin-left: 0 }', 1],
  ['a { right: 0; text-align: left }', 2],
  ['a { padding: 0 1px 0 2px }', 1],
  ['a { border-radius: 4px 0 0 4px }', 1],
  ['a::after { content: "you" }', 1],
  ['a { margin-inline-start: 0; padding: 0 1px 2px; border-radius: 4px 4px 0 0 }', 0],
  ['a { inset: 0 var(--edge-right) 0 var(--edge-left) }', 0],
  ['/* not mirrored: a stick */ a { left: 0; right: 0 } b { left: 0 }', 1],
])('%s has %i faults of direction', (css, count) => {
  expect(directionFaults(css)).toHaveLength(count);
});

test.each([
  ['de', 'Play', '', 'missing'],
  ['de', '{name} left', '{nom} ging', 'its arguments are {nom}'],
  ['fr', 'To {name}', "À l'{name} d'or", 'as a quotation'],
  ['de', '<b>Go</b>', 'Los', 'its tags are none'],
  ['de', '<b>Go</b>', '</b>Los<b>', 'not closed in order'],
  ['de', '{name} left', '{name ging', 'does not parse'],
  ['de', '{n} left', '{n, number} übrig', 'not supported'],
  ['ru', SPARKS, '{n, plural, one {# a} many {# b} other {# c}}', 'lacks the form "few"'],
  ['ru', SPARKS, '{n, plural, one {a} few {# b} many {# b} other {# c}}', 'both 1 and 21'],
  ['ja', SPARKS, '{n, plural, one {# a} other {# b}}', 'which ja lacks'],
  ['ja', SPARKS, '{n}個', undefined],
  ['es', SPARKS, '{n, plural, =1 {una} other {# b}}', undefined],
])('in %s, "%s" as "%s" has the fault: %s', (tag, id, translation, fault) => {
  expect(translationFaults(entry(id, translation), tag)).toEqual(
    fault ? [expect.stringContaining(fault)] : [],
  );
});

test('English that the small parser would misread is refused', () => {
  expect(sourceFaults("It''s {name}")).toHaveLength(1);
  expect(sourceFaults(`It's {name}'s turn, with ${SPARKS}`)).toEqual([]);
});

test('a fuzzy entry is a fault, and is not packed', () => {
  const fuzzy = entry('Play', 'Spielen', true);
  expect(translationFaults(fuzzy, 'de')).toEqual(['"Play": fuzzy']);
  expect(pack([fuzzy, entry('Stop', ''), entry('Hi {name}', 'Hallo {name}')])).toEqual([
    keyOf('Hi {name}'),
    'Hallo {name}',
  ]);
});

test('two messages with one key fail the build', () => {
  const seen = new Map<string, string>();
  let id = '';
  for (let n = 0; !seen.has(keyOf(id)); n++) {
    seen.set(keyOf(id), id);
    id = `Message ${n}`;
  }
  expect(() => pack([entry(id, 'a'), entry(seen.get(keyOf(id)) ?? '', 'b')])).toThrow('the same key');
});
