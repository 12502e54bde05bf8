import { expect, test } from 'vitest';
import { CELL } from '../../../shared/motion/motion.ts';
import { Flags } from '../../../shared/protocol/protocol.ts';
import { assisted, nearestTarget } from './assist.ts';

const [EAST, SOUTH, WEST] = [0, Math.PI / 2, Math.PI];
const at = (id, col, row, more = {}) => ({
  id,
  x: (col + 0.5) * CELL,
  y: (row + 0.5) * CELL,
  vx: 0,
  vy: 0,
  flags: 0,
  health: 100,
  member: { team: 0 },
  ...more,
});
const own = at(1, 10, 10);

/** There is one hedge, two cells north of the player. */
function scene(others, moths = []) {
  const cells = new Uint8Array(30 * 30);
  cells[8 * 30 + 10] = 1;
  return { arena: { grid: { width: 30, height: 30, cells } }, lanterns: [own, ...others], moths };
}

test('a tap goes for the nearest lantern or moth', () => {
  expect(nearestTarget(scene([at(2, 15, 10), at(3, 10, 13)]), own)).toBe(SOUTH);
  expect(nearestTarget(scene([at(2, 15, 10)], [at(1, 8, 10)]), own)).toBe(WEST);
});

test.each([
  ['behind a hedge', at(2, 10, 6)],
  ['out of range', at(2, 20, 10)],
  ['snuffed', at(2, 12, 10, { flags: Flags.Snuffed })],
])('a lantern that is %s is no target', (_, other) => {
  expect(nearestTarget(scene([other]), own)).toBeNull();
});

test('a team-mate is no target', () => {
  const team = (n) => ({ member: { team: n } });
  expect(nearestTarget(scene([at(2, 10, 11, team(1)), at(3, 14, 10, team(2))]), { ...own, ...team(1) })).toBe(
    EAST,
  );
});

test('a moving target is led', () => {
  expect(nearestTarget(scene([at(2, 15, 10, { vy: 80 })]), own)).toBeGreaterThan(0.15);
});

test('a stick is drawn to a target that it nearly points at, and otherwise left alone', () => {
  const around = scene([at(2, 5, 10), at(3, 10, 12)]);
  expect(assisted(around, own, -WEST + 0.2)).toBe(WEST);
  expect(assisted(around, own, 0.7)).toBe(0.7);
});
