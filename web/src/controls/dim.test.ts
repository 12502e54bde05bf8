import { afterEach, expect, test, vi } from 'vitest';
import { DimSwitch, dimToggles } from './dim.ts';
import { Gamepads } from './gamepad.ts';
import { InputState } from './input-state.ts';

afterEach(() => {
  dimToggles.value = false;
  vi.unstubAllGlobals();
});

test('a key dims while it is held, or with the option from one press to the next', () => {
  const dim = new DimSwitch();
  const pressAndRelease = () => {
    dim.press();
    return [dim.read(true), dim.read(false)];
  };
  expect(pressAndRelease()).toEqual([true, false]);
  dimToggles.value = true;
  expect(pressAndRelease()).toEqual([true, true]);
  expect(pressAndRelease()).toEqual([false, false]);
});

test('a tap on the button frees the thumb, and a long touch dims only while it lasts', () => {
  const dim = new DimSwitch();
  const touchFor = (ms) => {
    dim.touch(0);
    dim.lift(ms);
    return dim.read(false);
  };
  expect([touchFor(80), touchFor(80), touchFor(900)]).toEqual([true, false, false]);
});

test('being given away switches dimming off, but a tap during the wait is kept', () => {
  const dim = new DimSwitch();
  dim.flip();
  dim.follow({ mayDim: true, closed: true, wait: 0 });
  dim.follow({ mayDim: true, closed: false, wait: 40 });
  expect(dim.read(false)).toBe(false);
  dim.flip();
  dim.follow({ mayDim: true, closed: false, wait: 30 });
  expect(dim.read(false)).toBe(true);
  dim.follow({ mayDim: false, closed: false, wait: 0 });
  expect(dim.read(false)).toBe(false);
});

test('the left bumper dims, and switches once however many polls it is held for', () => {
  const [gamepads, state] = [new Gamepads(), new InputState()];
  const poll = (pressed) => {
    const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: pressed && i === 4 }));
    vi.stubGlobal('navigator', { getGamepads: () => [{ mapping: 'standard', axes: [], buttons }] });
    gamepads.poll(state);
    return state.dim.read(gamepads.dimming);
  };
  expect([true, true, false].map(poll)).toEqual([true, true, false]);
  dimToggles.value = true;
  expect([true, true, false, true, false].map(poll)).toEqual([true, true, true, false, false]);
});
