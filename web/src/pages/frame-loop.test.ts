import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AWAKE_MS, FrameLoop } from './frame-loop.ts';

const SCREEN_MS = 10;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback: () => void) => setTimeout(callback, SCREEN_MS));
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function framesIn(ms: number, frame: ReturnType<typeof vi.fn>): number {
  frame.mockClear();
  vi.advanceTimersByTime(ms);
  return frame.mock.calls.length;
}

test('a round gets every animation frame, and a screen at rest only those that it asks for', () => {
  const frame = vi.fn(() => 0);
  new FrameLoop(frame);
  expect(framesIn(1000, frame)).toBe(100);
  frame.mockReturnValue(190);
  expect(framesIn(1000, frame)).toBe(5);
});

test('waking gives the very next frame, once however often it is done, and then the loop rests again', () => {
  const frame = vi.fn(() => 190);
  const loop = new FrameLoop(frame);
  vi.advanceTimersByTime(50);
  loop.wake();
  loop.wake();
  expect(framesIn(SCREEN_MS, frame)).toBe(1);
  expect(framesIn(AWAKE_MS - SCREEN_MS, frame)).toBe(AWAKE_MS / SCREEN_MS - 1);
  expect(framesIn(1000, frame)).toBe(5);
});

test('a frame that throws is not the last', () => {
  const frame = vi.fn(() => 0);
  frame.mockImplementationOnce(() => {
    throw new Error('a fault in drawing');
  });
  new FrameLoop(frame);
  expect(() => vi.advanceTimersByTime(SCREEN_MS)).toThrow('a fault in drawing');
  expect(framesIn(100, frame)).toBe(10);
});
