import { expect, test } from 'vitest';
import { Flags, Phase, Powers, RoleState, ZoneLook } from '../../../shared/protocol/protocol.ts';
import { isGoldenHour, lacksOf, perilOf, thingsIn, zonesIn } from './game.ts';

const ada = { id: 1, x: 500, y: 0, flags: 0 };
const zone = (more) => ({
  lantern: 0,
  from: { x: 0, y: 0, radius: 1000 },
  to: { x: 200, y: 0, radius: 0 },
  since: 100,
  until: 200,
  ...more,
});

test('what goes with a hidden lantern is nowhere', () => {
  const garden = {
    things: [1, 2].map((carrier) => ({ carrier, x: 0, y: 0 })),
    zones: [1, 2].map((lantern) => zone({ lantern })),
  };
  const scene = { garden, lanterns: [ada], elapsed: 0 };
  expect(thingsIn(scene)).toEqual([{ carrier: 1, x: 500, y: 0 }]);
  expect(zonesIn(scene)).toMatchObject([{ lantern: 1, x: 500, radius: 1000 }]);
});

test('the night closes in, and whoever it passes is warned', () => {
  const at = (elapsed) => zonesIn({ garden: { zones: [zone({ look: ZoneLook.Night })] }, elapsed });
  expect([0, 150, 999].map((elapsed) => at(elapsed)[0].radius)).toEqual([1000, 500, 0]);
  expect([0, 150, 175].map((elapsed) => perilOf(ada, at(elapsed)))).toEqual([null, null, 'night']);
  expect(perilOf({ ...ada, flags: Flags.Snuffed }, at(175))).toBe(null);
});

test('dangerous ground threatens all but the lantern that it follows', () => {
  const zones = [{ look: ZoneLook.Danger, lantern: 1, x: 500, y: 0, radius: 10 }];
  expect([perilOf(ada, zones), perilOf({ ...ada, id: 2 }, zones)]).toEqual([null, 'danger']);
});

test('a wisp keeps its throw and its dash, unless the mode has taken them', () => {
  const has = (lacks) => ~lacksOf({ state: RoleState.Wisp, lacks }) & (2 * Powers.Bank - 1);
  expect([has(0), has(Powers.Throw)]).toEqual([Powers.Throw | Powers.Dash, Powers.Dash]);
});

test('only a round that is played for sparks has a golden hour', () => {
  const golden = (game) => isGoldenHour({ phase: Phase.Play, left: 1, arena: { goldenSteps: 9, game } });
  const scoredBy = (id) => ({ id: 'mode', columns: [{ id }] });
  expect([{ id: '' }, scoredBy('score'), scoredBy('held')].map(golden)).toEqual([true, true, false]);
});
