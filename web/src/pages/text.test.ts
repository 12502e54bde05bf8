import { expect, test } from 'vitest';
import { formatClock, formatOrdinal } from '../i18n/index.ts';
import { clip, searchable } from './text.ts';

test('clipping counts what a reader sees, and cuts nothing in two', () => {
  expect(clip('👨‍👩‍👧‍👦🇳🇴é!', 3)).toBe('👨‍👩‍👧‍👦🇳🇴é');
  expect(clip('👨‍👩‍👧‍👦👨‍👩‍👧‍👦', 2)).toBe('👨‍👩‍👧‍👦👨‍👩‍👧‍👦');
  expect(clip('ที่นี่', 1)).toBe('ที่');
});

test('clocks and places read as people write them', () => {
  expect([0, 65, 600].map((seconds) => formatClock(seconds))).toEqual(['0:00', '1:05', '10:00']);
  expect([1, 2, 3, 4, 11, 12, 13, 20, 21, 32].map((place) => formatOrdinal(place)).join(' ')).toBe(
    '1st 2nd 3rd 4th 11th 12th 13th 20th 21st 32nd',
  );
});

test('a search finds the default title as a keyboard types it', () => {
  expect(searchable('Hána’s garden')).toBe(searchable("hana's Garden"));
});
