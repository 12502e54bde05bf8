import { expect, test } from 'vitest';
import { mapIdIn } from './link.ts';

test.each([
  ['https://example.com/play/m/ABCDEFGH2345', 'ABCDEFGH2345'],
  ['Try <https://example.com/m/ABCDEFGH2345/?lang=de>.', 'ABCDEFGH2345'],
  ['http://10.0.0.7:8080/api/maps/lily-pond.txt', 'lily-pond'],
  [' lily-pond\n', 'lily-pond'],
  ['https://example.com/r/CDFHJK', null],
  ['../profile', null],
  ['', null],
])('the map in %j is %s', (pasted, id) => expect(mapIdIn(pasted)).toBe(id));
