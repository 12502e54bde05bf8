import { expect, test } from 'vitest';
import { Camera, VIEW_AREA, VIEW_LENGTH } from './camera.ts';

const ARENA = { width: 60, height: 50 };
const SCREEN = { width: 1280, height: 720 };

function cameraAt(target, canvas = SCREEN) {
  const camera = new Camera();
  camera.follow(canvas, ARENA, target, 0);
  return camera;
}

test.each([
  [1280, 720],
  [3840, 2160],
  [1170, 2532],
  [844, 390],
  [1024, 768],
])('a screen of %i by %i shows the same area as any other', (width, height) => {
  const camera = cameraAt(null, { width, height });
  expect(camera.width * camera.height).toBeLessThanOrEqual(VIEW_AREA);
  expect(camera.width * camera.height).toBeGreaterThan(VIEW_AREA * 0.95);
});

test('a long thin window sees no further', () => {
  expect(cameraAt(null, { width: 4000, height: 200 }).width).toBeLessThanOrEqual(VIEW_LENGTH);
});

test('it glides as far in a tenth of a second at any frame rate', () => {
  const reached = [30, 60, 240].map((fps) => {
    const camera = cameraAt({ x: 20, y: 20 });
    for (let frame = 0; frame < fps / 10; frame++) camera.follow(SCREEN, ARENA, { x: 30, y: 20 }, 1 / fps);
    return camera.x;
  });
  expect(reached[0]).toBeGreaterThan(22);
  expect(reached[0]).toBeLessThan(29);
  for (const x of reached) expect(x).toBeCloseTo(reached[0]);
});

test('it cuts to a new arena', () => {
  const camera = cameraAt({ x: 20, y: 20 });
  camera.follow(SCREEN, { ...ARENA }, { x: 40, y: 30 }, 1 / 60);
  expect(camera.at(0.5, 0.5)).toEqual({ x: 40, y: 30 });
});

test('in a corner it stops short, with the lantern well in view', () => {
  const camera = cameraAt({ x: 1.5, y: 1.5 });
  expect(camera.x).toBeGreaterThan(5);
  expect(camera.sees(1.5, 1.5, -4)).toBe(true);
});

test('a spectator sees all four corners, on a phone too', () => {
  const camera = new Camera();
  camera.showAll({ width: 390, height: 844 }, ARENA);
  expect(camera.sees(0, 0, 0) && camera.sees(ARENA.width, ARENA.height, 0)).toBe(true);
  expect(camera.width).toBeLessThan(ARENA.width * 1.2);
});
