import { expect, test } from 'vitest';
import { ellipsize } from './ellipsis.ts';

const FAMILY = '👨‍👩‍👧‍👦';

test.each([
  ['Fern', 4, 'Fern'],
  ['Thistle', 4, 'Thi…'],
  ['\ufdfd'.repeat(16), 2, '\ufdfd…'],
  [FAMILY.repeat(3), FAMILY.length + 5, `${FAMILY}…`],
  [FAMILY, 3, '…'],
])('%s in %i units is %s', (text, most, shown) => {
  expect(ellipsize(text, (candidate) => candidate.length <= most)).toBe(shown);
});
