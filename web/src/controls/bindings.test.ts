import { afterEach, expect, onTestFinished, test } from 'vitest';
import { activate } from '../i18n/current.ts';
import { ENGLISH } from '../i18n/languages.ts';
import { actionOf, bindings, keyLabel, learnLabel, rebind, resetBindings, setBindings } from './bindings.ts';

afterEach(resetBindings);

test('binding a key that is in use swaps the two', () => {
  expect(rebind('dash', 'KeyE')).toBe(true);
  expect([actionOf('KeyE'), actionOf('Space')]).toEqual(['dash', 'flare']);
});

test('an arrow moves until it is bound to something else', () => {
  expect(actionOf('ArrowUp')).toBe('up');
  rebind('flare', 'ArrowUp');
  expect([actionOf('ArrowUp'), actionOf('KeyE')]).toEqual(['flare', undefined]);
});

test.each(['Enter', 'Tab', 'Escape', 'F3', 'ControlLeft', ''])('the key "%s" is refused', (code) => {
  expect(rebind('dash', code)).toBe(false);
  expect(bindings.value.dash).toBe('Space');
});

test('keys have names for people', () => {
  expect(['KeyE', 'Digit1', 'Space', 'ShiftLeft', 'Numpad0', 'ArrowUp'].map(keyLabel)).toEqual([
    'E',
    '1',
    'Space',
    'Shift Left',
    'Numpad 0',
    '↑',
  ]);
});

test('in another language a key is named by what is printed on it', () => {
  activate({ tag: 'de', name: 'Deutsch' });
  onTestFinished(() => activate(ENGLISH));
  expect(['ShiftLeft', 'Numpad0', 'BracketLeft'].map(keyLabel)).toEqual(['Shift', 'Num 0', '[']);
});

test('a press teaches what is printed on the key, unless Shift changed it', () => {
  learnLabel({ code: 'KeyW', key: 'z', shiftKey: false });
  learnLabel({ code: 'Digit2', key: '@', shiftKey: true });
  expect([keyLabel('KeyW'), keyLabel('Digit2')]).toEqual(['Z', '2']);
});

test('keys that were bound before dimming existed stay, and dimming gets a free one', () => {
  const released = {
    up: 'KeyZ',
    left: 'KeyQ',
    down: 'KeyS',
    right: 'KeyD',
    throw: 'KeyF',
    dash: 'ShiftLeft',
    flare: 'KeyE',
  };
  setBindings(released);
  expect(bindings.value).toEqual({ ...released, dim: 'KeyC' });
  expect(['KeyQ', 'ShiftLeft', 'ShiftRight'].map(actionOf)).toEqual(['left', 'dash', 'dim']);
});
