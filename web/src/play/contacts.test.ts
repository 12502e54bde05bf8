import { expect, test } from 'vitest';
import { Buttons, CELL, move, NEUTRAL, Terrain } from '../../../shared/motion/motion.ts';
import { Flags, Theme } from '../../../shared/protocol/protocol.ts';
import { terrainSound } from '../audio/terrain.ts';
import { Contacts } from './contacts.ts';
import { SIGNS } from './terrain.gen.ts';

/** What a lantern touches that goes east from the start of a corridor, by the game's own motion. */
function touched(corridor: string, dashAt = -1) {
  const signs = [...`${'#'.repeat(corridor.length + 3)}${corridor}${'#'.repeat(corridor.length + 3)}`];
  const grid = {
    width: corridor.length + 2,
    height: 3,
    cells: Uint8Array.from(signs, (sign) => Number(sign === '#')),
    terrain: Uint8Array.from(signs, (sign) => SIGNS.find((known) => known.sign === sign).terrain),
  };
  const pace = { speed: 100, windX: 0, windY: 0, barred: 0 };
  const still = { vx: 0, vy: 0, facing: 0, dash: 0, dashWait: 0, throwWait: 0, heldUntil: 0, nextAt: 0 };
  const body = { x: 1.5 * CELL, y: 1.5 * CELL, ...still, pace };
  const contacts = new Contacts();
  return Array.from({ length: 50 }, (_, step) => {
    move(body, grid, step, { ...NEUTRAL, buttons: Buttons.Move | (step === dashAt ? Buttons.Dash : 0) });
    const lantern = { ...body, id: 1, flags: body.dash ? Flags.Dashing : 0 };
    return contacts.since({ arena: { grid }, lanterns: [lantern], throws: [] });
  })
    .flat()
    .map(({ terrain, col }) => [terrain, col]);
}

test('each cell of terrain is touched once, as it is entered', () => {
  expect(touched('.%L=')).toEqual([
    [Terrain.Grass, 2],
    [Terrain.Lamp, 3],
    [Terrain.Ice, 4],
  ]);
});

test('water is touched by a leap, and not from its bank', () => {
  expect(touched('.~..')).toEqual([]);
  expect(touched('.~..', 5)).toEqual([[Terrain.Water, 2]]);
});

test('a gate is heard where the lantern comes out', () => {
  expect(touched('.X#..X.')).toEqual([[Terrain.GateX, 6]]);
});

test('a toadstool is touched by a bounce', () => {
  expect(touched('....O')).toEqual([[Terrain.Toadstool, 5]]);
});

test('every terrain sounds different in every theme', () => {
  const terrains = Object.values(Terrain).filter((terrain) => terrain !== Terrain.Ground);
  const sounds = Object.values(Theme).flatMap((theme) =>
    terrains.map((terrain) => terrainSound(terrain, theme)),
  );
  expect(sounds).not.toContainEqual([]);
  expect(new Set(sounds.map((notes) => JSON.stringify(notes))).size).toBe(32);
});
