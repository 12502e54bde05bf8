import { expect, test } from 'vitest';
import { cleanCode } from './code.ts';

test('a code is found whatever a chat program has left on its link', () => {
  for (const stuck of [
    '',
    '。',
    '”',
    '>',
    '\u200b',
    '\u200bok',
    ').',
    '，来玩吧',
    ',see you',
    '/',
    '?from=chat',
    ' 100%',
  ]) {
    const link = `https://example.org/r/cdf347${stuck}`;
    expect([cleanCode(link), cleanCode(new URL(link).href)], stuck).toEqual(['CDF347', 'CDF347']);
  }
});

test('a code is found however it is typed, and a mistyped one is kept whole for mending', () => {
  expect([' cdf 347\n', 'CDF-347', 'ｃｄｆ３４７'].map(cleanCode)).toEqual(Array(3).fill('CDF347'));
  expect(['cddf347', '/r/cdf34?x', '。'].map(cleanCode)).toEqual(['CDDF347', 'CDF34', '']);
});
