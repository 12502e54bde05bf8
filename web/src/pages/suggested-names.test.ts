import { expect, test } from 'vitest';
import { suggestName } from './suggested-names.ts';

test('English names are an adjective and an animal', () => {
  expect(suggestName(undefined, () => 0)).toBe('Brave Badger');
  expect(suggestName(undefined, () => 0.99)).toBe('Tiny Wren');
});

test('words are drawn from one pattern, so that their genders agree', () => {
  const patterns = '(Zorro|Sapo) (Listo|Pillo); (Nutria|Liebre) (Lista|Pilla)';
  const draws = [0.9, 0, 0.9];
  expect(suggestName(patterns, () => draws.shift() ?? 0)).toBe('Nutria Pilla');
});

test('a pattern needs no space, and a name that is too long is cut', () => {
  expect(suggestName('(勇敢な|眠い)(キツネ|カエル)', () => 0)).toBe('勇敢なキツネ');
  expect(suggestName('Unerschrockener Dachs', () => 0)).toBe('Unerschrockener');
});
