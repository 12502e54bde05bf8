import { expect, test } from 'vitest';
import { msg } from './index.ts';
import { partsOf } from './parts.ts';
import { serverText } from './server.ts';

test('a message reads the same after it has been made into parts', () => {
  const what = msg('{count} sparks', { count: 1200 });
  const parts = partsOf(msg('{what} for {name}', { what, name: 'Ada' }));
  expect(serverText({ text: '', parts })).toBe('1,200 sparks for Ada');
});
