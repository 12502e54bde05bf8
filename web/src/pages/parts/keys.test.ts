import { expect, test } from 'vitest';
import { letterOf } from './keys.ts';

test.each([
  ['Caps Lock', { key: 'S', code: 'KeyS' }, 's'],
  ['Dvorak', { key: 's', code: 'Semicolon' }, 's'],
  ['a Russian layout', { key: 'ы', code: 'KeyS' }, 's'],
  ['no letter at all', { key: 'Escape', code: 'Escape' }, ''],
])('a shortcut’s letter is found with %s', (_, event, letter) => {
  expect(letterOf(event)).toBe(letter);
});
