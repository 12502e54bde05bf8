import { expect, test } from 'vitest';
import { matches } from './search.ts';

test.each([
  ["hana's garden", true],
  ['Hana´s', true],
  ['HANAS zoe', true],
  ['pe\u0301ter', true],
  ['', true],
  ['hana moss', false],
])('a search for "%s" gives %s', (typed, found) => {
  expect(matches(typed, ['Hana’s garden', 'Zoë', 'Péter'])).toBe(found);
});
