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

/** Phones, each with about the area that the HUD leaves clear on it. */
const PHONES = [
  [
    { width: 320, height: 568 },
    { left: 0.04, top: 0.38, right: 0.96, bottom: 0.63 },
  ],
  [
    { width: 667, height: 331 },
    { left: 0.32, top: 0.18, right: 0.73, bottom: 0.76 },
  ],
];

test.each(PHONES)('at every hedge of %o the lantern and its name stay clear of the HUD', (screen, clear) => {
  for (const x of [1.5, 30, 58.5]) {
    for (const y of [1.5, 25, 48.5]) {
      const camera = Object.assign(new Camera(), { clear });
      camera.follow(screen, ARENA, { x, y }, 0);
      const [first, last] = [camera.at(clear.left, clear.top), camera.at(clear.right, clear.bottom)];
      expect(Math.min(x - first.x, last.x - x, last.y - y)).toBeGreaterThan(1);
      expect(y - first.y).toBeGreaterThan(2);
    }
  }
});

test.each(PHONES)('on %o an arrow points at its target from inside the clear area', (screen, clear) => {
  const camera = Object.assign(new Camera(), { clear });
  camera.follow(screen, ARENA, { x: 30, y: 25 }, 0);
  for (let angle = -3; angle < 3.1; angle += 0.25) {
    const arrow = camera.arrowTo({ x: 30 + 40 * Math.cos(angle), y: 25 + 40 * Math.sin(angle) }, screen, 30);
    expect(arrow.angle).toBeCloseTo(angle, 1);
    const gaps = [
      arrow.x - clear.left * screen.width,
      clear.right * screen.width - arrow.x,
      arrow.y - clear.top * screen.height,
      clear.bottom * screen.height - arrow.y,
    ];
    expect(Math.min(...gaps)).toBeGreaterThan(29.9);
  }
});
