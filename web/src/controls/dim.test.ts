import { afterEach, expect, test } from 'vitest';
import { DimSwitch, dimToggles } from './dim.ts';

afterEach(() => {
  dimToggles.value = false;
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
