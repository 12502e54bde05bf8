import { expect, test } from 'vitest';
import { missingText } from './missing.ts';

test('a replay says how much it lacks and where, and a whole one says nothing', () => {
  expect(missingText({ missingStart: 0, missingMiddle: 0, missingEnd: 0 })).toBe('');
  expect(missingText({ missingStart: 1261, missingMiddle: 20, missingEnd: 600 })).toBe(
    'The recording lacks the first 22 s. The recording lacks 1 s in the middle. The recording lacks up to 10 s at the end.',
  );
});
