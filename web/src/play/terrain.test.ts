import { expect, test } from 'vitest';
import { CELL, Terrain, terrainAt } from '../../../shared/motion/motion.ts';
import { FAR, party } from '../../lockstep/party.ts';
import { bearing } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

/** A tour of Lily Pond, in cells: over the water, into the toadstool, back, across the ice and into a gate. */
const TOUR = [
  [8, 1],
  [8, 2],
  [8, 5],
  [8, 1],
  [4, 1],
  [4, 9],
  [7, 9],
  [2, 9],
  [1, 4],
].map(([col, row]) => ({ x: (col + 0.5) * CELL, y: (row + 0.5) * CELL }));

test('water, a toadstool, ice and a gate are predicted with no correction, on a far link that stalls', async () => {
  const { time, join, start } = await party({ settings: { map: 'lily-pond' } });
  const tab = await join({ quality: FAR });
  const met = new Set();
  let [leg, last] = [0, tab.scene.own];
  tab.strategy = ({ own, arena }) => {
    met.add(terrainAt(arena.grid, own.x, own.y));
    if (distance(own, last) > 5 * CELL && leg > 0) met.add('jump');
    const bounced = leg === 2 && own.y < last.y - 100;
    if (bounced) met.add('bounce');
    if (bounced || distance(own, TOUR[leg]) < CELL / 4) leg = Math.min(leg + 1, TOUR.length - 1);
    last = { ...own };
    return { heading: bearing(own, TOUR[leg]), dash: leg === 2 || leg === 3 };
  };
  await start();
  for (let second = 0; second < 40 && !met.has('jump'); second += 2) {
    tab.network.stall(200);
    await time.pass(2000);
  }
  expect([...met]).toEqual(expect.arrayContaining([Terrain.Water, Terrain.Ice, 'bounce', 'jump']));
  expect(tab.corrections).toBe(0);
});
