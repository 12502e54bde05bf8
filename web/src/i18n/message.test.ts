import { computed } from '@preact/signals-core';
import type { VNode } from 'preact';
import { afterEach, expect, test } from 'vitest';
import { pack } from '../../locales/tools/catalogue.ts';
import { activate } from './current.ts';
import * as i18n from './index.ts';
import { formatTemplate, msg, msgIn, t } from './index.ts';
import { ENGLISH, LANGUAGES, type Language, PSEUDO } from './languages.ts';
import { matchLanguage } from './match.ts';
import { disguise } from './pseudo.ts';
import { Trans } from './trans.tsx';

const SPARKS = '{name} has {n, plural, one {# spark} other {# sparks}}';

function speak(tag: string, ...entries: [id: string, translation: string, context?: string][]): void {
  activate(
    LANGUAGES.find((language) => language.tag === tag) as Language,
    pack(
      entries.map(([id, translation, context]) => ({ id, translation, context, fuzzy: false, files: [] })),
    ),
  );
}

afterEach(() => activate(ENGLISH));

test('English needs no catalogue', () => {
  expect(t(SPARKS, { name: 'Ada', n: 1 })).toBe('Ada has 1 spark');
  expect(t(SPARKS, { name: 'Ada', n: 1200 })).toBe('Ada has 1,200 sparks');
  expect([1, 2, 3, 11, 22].map(i18n.formatOrdinal)).toEqual(['1st', '2nd', '3rd', '11th', '22nd']);
});

test("a translation takes its language's plural forms, and a missing one takes English's", () => {
  speak('ru', [SPARKS, '{name}: {n, plural, one {# искра} few {# искры} many {# искр} other {# искры}}']);
  expect([21, 3, 5].map((n) => t(SPARKS, { name: 'Ada', n }))).toEqual([
    'Ada: 21 искра',
    'Ada: 3 искры',
    'Ada: 5 искр',
  ]);
  expect(t('{n, plural, one {# moth} other {# moths}}', { n: 21 })).toBe('21 moths');
});

test('kept messages follow the language, with those inside them and each in its context', () => {
  const kept = msg('Press {button}', { button: msgIn('replay', 'Play') });
  const shown = computed(() => `${t(kept)}, ${t('Play')}`);
  expect(shown.value).toBe('Press Play, Play');
  speak('de', ['Press {button}', '{button} drücken'], ['Play', 'Spielen'], ['Play', 'Abspielen', 'replay']);
  expect(shown.value).toBe('Abspielen drücken, Spielen');
});

test.each(['{n}', '#', '\\u0041', '$&', '<b>x</b>'])('the name %s stays as it was typed', (name) => {
  expect(t(SPARKS, { name, n: 2 })).toBe(`${name} has 2 sparks`);
});

test('names are isolated wherever two directions meet', () => {
  expect(t('{name} left', { name: 'ليلى' })).toBe('\u2068ليلى\u2069 left');
  speak('ar', ['{name} left', 'غادر {name}']);
  expect(t('{name} left', { name: 'Ada!' })).toBe('غادر \u2068Ada!\u2069');
});

test.each([
  '{',
  'a}',
  '{n, plural, one {a}}',
  '{n, plural, other {a}',
  '{constructor}',
  '{n, plural, other {'.repeat(9),
])('the malformed template %s is shown as it is', (template) =>
  expect(formatTemplate(template, { n: 1 })).toBe(template),
);

test('a sentence has the elements that the code gives it, in the order of the translation', () => {
  const outline = (part: unknown): string => {
    if (Array.isArray(part)) return part.map(outline).join('');
    if (typeof part === 'string') return part;
    const { type, props } = part as VNode;
    return typeof type === 'string' ? `[${type} ${outline(props.children)}]` : outline(props.children);
  };
  speak('de', ['{name} holds <kbd>{key}</kbd>', '<kbd>{key}</kbd> <script>hält</script> {name}']);
  const sentence = Trans({ id: '{name} holds <kbd>{key}</kbd>', values: { name: '<b>Ada</b>', key: 'E' } });
  expect(outline(sentence)).toBe('[kbd E] hält <b>Ada</b>');
});

test('numbers, times and lists are written as the language writes them', () => {
  speak('de');
  expect(i18n.formatNumber(1234.5)).toBe('1.234,5');
  expect(i18n.formatPercent(0.25)).toBe('25\u00a0%');
  expect(i18n.formatClock(65)).toBe('1:05');
  expect(i18n.formatDate(new Date(2026, 2, 4))).toBe('04.03.2026');
  expect(i18n.formatRelative(-11_000)).toBe('vor 3 Stunden');
  expect(i18n.formatList(['Ada', 'Bo', 'Cy'])).toBe('Ada, Bo und Cy');
});

test('the pseudo-locale is 40% longer, and has no plain letter outside its arguments', () => {
  activate(PSEUDO, undefined, { disguise });
  expect(t('Back to the garden')).toMatch(/^[^a-z]{25}$/i);
  expect(t(SPARKS, { name: 'Ada', n: 2 })).toMatch(/^Ada [^a-z]+ 2 [^a-z]+$/i);
});

test.each([
  ['pt-BR', 'pt'],
  ['es-419', 'es'],
  ['DE-ch', 'de'],
  ['zh', 'zh-Hans'],
  ['zh-CN', 'zh-Hans'],
  ['zh-SG en', 'zh-Hans'],
  ['zh-TW', 'zh-Hans'],
  ['zh-TW ja', 'ja'],
  ['nl fr-BE en', 'fr'],
  ['en-GB de', 'en'],
  ['<b> ru', 'ru'],
  ['nl', undefined],
])('a browser that wants %s gets %s', (wanted, tag) => {
  const offered = LANGUAGES.map((language) => language.tag);
  expect(matchLanguage(wanted.split(' '), offered)).toBe(tag);
});
