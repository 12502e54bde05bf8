// Dimming and hiding, against the real server.

import { expect, test } from 'vitest';
import { BASE_LIGHT, CELL, Terrain } from '../../../shared/motion/motion.ts';
import { Flags } from '../../../shared/protocol/protocol.ts';
import { FAR, party } from '../../lockstep/party.ts';
import { gather, standAt } from '../../lockstep/strategies.ts';
import { distance } from './steps.ts';

const POND = { map: 'lily-pond' };

function cellsOf({ arena: { grid } }, terrain) {
  const centre = (i) => ({
    x: ((i % grid.width) + 0.5) * CELL,
    y: (Math.floor(i / grid.width) + 0.5) * CELL,
  });
  return [...grid.terrain].flatMap((each, i) => (each === terrain ? centre(i) : []));
}

test.each([
  ['hedges', {}],
  ['grass and lamps', POND],
])(
  'among %s, one who dims, throws, dashes and flares over a bad link is never corrected',
  async (_, settings) => {
    const { time, random, join, start } = await party({ seed: 3, settings });
    const tab = await join({ quality: FAR });
    let dim = true;
    tab.strategy = (scene) => {
      if (random() < 0.02) dim = !dim;
      return {
        ...gather(scene),
        dim,
        dash: random() < 0.003,
        throw: random() < 0.003,
        flare: random() < 0.003,
      };
    };
    const states = new Set();
    let gatheredClosed = 0;
    let wasClosed = false;
    tab.onScene = ({ cover, events }) => {
      states.add(cover.state);
      if (wasClosed && cover.closed) gatheredClosed += events.filter(({ is }) => is === 'gathered').length;
      wasClosed = cover.closed;
    };
    await start();
    for (let stalls = 0; stalls < 12; stalls++) {
      await time.pass(2000);
      tab.network.stall(200);
    }
    expect([...states]).toEqual(expect.arrayContaining(['open', 'fading', 'hidden', 'givenAway']));
    expect(tab.did('gathered').length).toBeGreaterThan(3);
    expect(gatheredClosed).toBe(0);
    expect(tab.corrections).toBe(0);
  },
);

test('the shutters close at once, and what the player is told about hiding is what the server decides', async () => {
  const { time, join, start } = await party({ settings: POND });
  const tab = await join({ quality: FAR });
  await start();
  tab.strategy = () => ({ dim: true });
  await time.pass(40);
  expect(tab.scene.own.flags & Flags.Dimmed).toBe(Flags.Dimmed);
  expect(tab.got('Own').at(-1).shutters.closed).toBe(false);

  const verdictAt = async (place, dim) => {
    tab.strategy = (scene) => ({ ...standAt(place)(scene), dim });
    await time.until(() => distance(tab.scene.own, place) < 200);
    await time.pass(1000);
    const { flags } = tab.got('Frame').at(-1).lanterns[0];
    return [tab.scene.cover.state, (flags & Flags.Hidden) !== 0];
  };
  expect(await verdictAt(cellsOf(tab.scene, Terrain.Lamp)[0], true)).toEqual(['floodlit', false]);
  const [corner] = cellsOf(tab.scene, Terrain.Grass);
  const grass = { x: corner.x - CELL / 5, y: corner.y };
  expect(await verdictAt(grass, false)).toEqual(['hidden', true]);
});

test('a hidden lantern is in no scene of a foe or a spectator, until the foe’s light finds it', async () => {
  const { time, join, start } = await party();
  const [hider, seeker, watcher] = [
    await join(),
    await join({ name: 'Moss' }),
    await join({ name: 'Ivy', watch: true }),
  ];
  await start();
  const sees = (tab) => tab.scene.lanterns.some(({ id }) => id === hider.id);
  hider.strategy = () => ({ dim: true });
  await time.pass(1000);
  expect(hider.scene.cover.state).toBe('hidden');
  expect([sees(hider), sees(seeker), sees(watcher)]).toEqual([true, false, false]);
  expect(seeker.scene.unseen.map(({ name }) => name)).toEqual(['Fern']);

  seeker.strategy = standAt(hider.scene.own);
  await time.until(() => sees(seeker));
  expect(distance(seeker.scene.own, hider.scene.own)).toBeLessThan(BASE_LIGHT + CELL);
  await time.pass(300);
  expect(hider.scene.cover.state).toBe('found');
  expect(sees(watcher)).toBe(false);
});
