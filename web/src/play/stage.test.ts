import { expect, test } from 'vitest';
import { CELL, RADIUS, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { EventKind, Flags, Phase, RoleState } from '../../../shared/protocol/protocol.ts';
import { InputRing } from './inputs.ts';
import { HISTORY } from './interpolation.ts';
import { applySight } from './sight.ts';
import { Stage } from './stage.ts';

const OPEN = { width: 16, height: 16, cells: new Uint8Array(256) };
const MEMBERS = [{ id: 2, team: 0 }];

/** A spectator's stage, and a way to give it a frame. */
function watch(grid = OPEN) {
  const stage = new Stage({ grid }, 1, new InputRing(() => {}));
  const empty = {
    phase: Phase.Play,
    lanterns: [],
    throws: [],
    moths: [],
    appeared: [],
    taken: [],
    events: [],
  };
  return {
    give: (step, parts, snapshot, garden = {}) =>
      stage.receive({ garden, snapshot, ...applySight({ ...empty, step, elapsed: step, ...parts }) }),
    at: (playhead) => stage.scene(playhead, 0, MEMBERS),
  };
}

const lantern = (x, flags = 0) => ({ id: 2, x, y: CELL / 2, flags });
const grown = (id, value = 1) => ({ spark: { id, x: 0, y: 0, value }, fromX: 0, fromY: 0 });

test('frames that nobody draws do not pile up', () => {
  const { give, at } = watch();
  const last = 2000;
  for (let step = 1; step <= last; step++) {
    give(step, {
      appeared: [grown(step)],
      taken: [{ spark: step - 1, by: 2 }],
      events: [{ kind: EventKind.Hit }],
    });
  }
  expect(at(1).elapsed).toBeGreaterThanOrEqual(last - HISTORY - 1);
  expect(at(last / 2).sparks).toEqual([]);
  expect(at(last).events.length).toBeLessThanOrEqual(2 * (HISTORY + 2));
});

test('a lantern is blended between frames, but not across a teleport', () => {
  const { give, at } = watch();
  give(3, { lanterns: [lantern(1000)] });
  give(6, { lanterns: [lantern(1300)] });
  give(9, { lanterns: [lantern(9000, Flags.Snuffed)] });
  give(12, { lanterns: [lantern(9600, Flags.Snuffed)] });
  expect(at(4.5).lanterns).toMatchObject([{ x: 1150, vx: 100 }]);
  expect(at(8).lanterns).toMatchObject([{ x: 1300, vx: 0 }]);
  expect(at(11).lanterns).toMatchObject([{ x: 9000, vx: 0 }]);
  expect(at(20).lanterns).toMatchObject([{ x: 9600 }]);
});

test('past the newest frame a lantern walks on, at no more than walking speed, as far as a hedge', () => {
  const { give, at } = watch({ ...OPEN, cells: OPEN.cells.with(2, 1) });
  give(3, { lanterns: [lantern(400)] });
  give(6, { lanterns: [lantern(1000)] });
  expect(at(8).lanterns[0].x).toBeCloseTo(1000 + 2 * WALK_SPEED);
  const [{ x, vx }] = at(21).lanterns;
  expect(vx).toBe(0);
  expect(2 * CELL - RADIUS - x).toBeGreaterThanOrEqual(0);
  expect(2 * CELL - RADIUS - x).toBeLessThan(WALK_SPEED);
});

test('a wrong guess fades out when the late frames come', () => {
  const { give, at } = watch();
  give(3, { lanterns: [lantern(1000)] });
  give(6, { lanterns: [lantern(1150)] });
  expect(at(16).lanterns).toMatchObject([{ x: 1650 }]);
  for (let step = 9; step < 90; step += 3) give(step, { lanterns: [lantern(1150)] });
  expect(at(16).lanterns).toMatchObject([{ x: 1650 }]);
  expect(at(17).lanterns[0].x).toBeCloseTo(1590);
  expect(at(80).lanterns).toMatchObject([{ x: 1150 }]);
});

test('a teleport is not carried on, and one that was missed is not faded', () => {
  const { give, at } = watch();
  give(3, { lanterns: [lantern(1000)] });
  give(6, { lanterns: [lantern(5000)] });
  expect(at(10).lanterns).toMatchObject([{ x: 5000, vx: 0 }]);
  give(9, { lanterns: [lantern(9000)] });
  give(12, { lanterns: [lantern(9000)] });
  expect(at(11).lanterns).toMatchObject([{ x: 9000 }]);
});

test('a lantern that comes out of hiding jumps there, however near it is', () => {
  const { give, at } = watch();
  give(3, { lanterns: [lantern(1000, Flags.Hidden)] });
  give(6, { lanterns: [lantern(1200)] });
  expect(at(5)).toMatchObject({ lanterns: [], unseen: MEMBERS });
  expect(at(10).lanterns).toMatchObject([{ x: 1200, vx: 0 }]);
});

test('an event waits for the playhead, unless it befalls the player', () => {
  const { give, at } = watch();
  const [others, yours] = [2, 1].map((whom) => ({ kind: EventKind.Hit, who: 3, whom }));
  give(3, {});
  give(6, { events: [others, yours] });
  expect(at(5).events).toEqual([{ is: 'event', event: yours }]);
  expect(at(6).events).toEqual([{ is: 'event', event: others }]);
  expect(at(6).events).toEqual([]);
});

test('a merge or a snapshot changes a spark without making it new', () => {
  const { give, at } = watch();
  give(3, { appeared: [grown(1), grown(2)] });
  give(6, { appeared: [grown(1, 4)] }, { sparks: [grown(1, 4).spark, grown(3).spark] });
  expect(at(6).sparks).toMatchObject([
    { id: 1, value: 4, age: 3 },
    { id: 3, age: Infinity },
  ]);
});

test('a wisp is blended between frames, although it is snuffed', () => {
  const { give, at } = watch();
  const garden = { roles: [{ id: 2, state: RoleState.Wisp }] };
  give(10, { lanterns: [lantern(1000, Flags.Snuffed)] }, undefined, garden);
  give(13, { lanterns: [lantern(1060, Flags.Snuffed)] }, undefined, garden);
  expect(at(11).lanterns[0].x).toBe(1020);
});
