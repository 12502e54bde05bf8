import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { stored } from './stored.ts';

const isNumber = (value) => typeof value === 'number';
const fake = (items) => ({ getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) });
let items = new Map();

beforeEach(() => {
  items = new Map();
  vi.stubGlobal('localStorage', fake(items));
});
afterEach(() => vi.unstubAllGlobals());

test('a value that was set comes back on the next visit', () => {
  stored('n', 1, isNumber).value = 7;
  expect(stored('n', 1, isNumber).value).toBe(7);
});

test('session values stay out of local storage', () => {
  vi.stubGlobal('sessionStorage', fake(new Map()));
  stored('n', 1, isNumber, 'session').value = 7;
  expect(stored('n', 1, isNumber, 'session').value).toBe(7);
  expect(items.size).toBe(0);
});

test.each(['{', '7', '{"version":2,"value":7}', '{"version":1,"value":"7"}'])(
  'the record %s gives the fallback and is left alone',
  (record) => {
    items.set('glimwick.n', record);
    expect(stored('n', 1, isNumber).value).toBe(1);
    expect(items.get('glimwick.n')).toBe(record);
  },
);

test('a value still works when storage is blocked', () => {
  const refuse = () => {
    throw new Error('blocked');
  };
  vi.stubGlobal('localStorage', { getItem: refuse, setItem: refuse });
  const value = stored('n', 1, isNumber);
  value.value = 7;
  expect(value.value).toBe(7);
});

test('a value follows what another tab sets', () => {
  const window = new EventTarget();
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  const here = stored('n', 1, isNumber);
  stored('n', 1, isNumber).value = 7;
  window.dispatchEvent(Object.assign(new Event('storage'), { key: 'glimwick.n' }));
  expect(here.value).toBe(7);
});
