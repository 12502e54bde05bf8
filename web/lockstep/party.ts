// A test's setup: virtual time, the real server with one room, and tabs that join it.

import { Phase } from '../../shared/protocol/protocol.ts';
import type { Quality } from './lane.ts';
import { Network } from './network.ts';
import { type Program, Server, startProgram } from './server.ts';
import { Tab } from './tab.ts';
import { seeded, Time } from './time.ts';

export const NEAR: Quality = { roundTrip: 20, jitter: 2 };
export const FAR: Quality = { roundTrip: 150, jitter: 30 };
export const LOSSY: Quality = { roundTrip: 83, jitter: 2, loss: 0.02 };

/** Nothing in such a room hits a player, unless the test does. */
const PEACE = { bots: '0', moths: 'off', weather: 'off', roundSeconds: '600' };

/** One serves all the tests of this process, in turn. */
let program: Program | undefined;

export async function party({ seed = 1, tickRate = 20, broadcastEvery = 1, settings = {} } = {}) {
  const time = new Time();
  const random = seeded(seed);
  program ??= startProgram();
  const server = new Server(program, time);
  await server.start({ seed, tickRate, broadcastEvery, settings: { ...PEACE, ...settings } });
  const tabs: Tab[] = [];
  return {
    time,
    server,
    random,

    /** Opens a tab, and waits for its first scene. */
    async join({ quality = NEAR, fps = 60, ...hello } = {}): Promise<Tab> {
      await time.pass(50 * random());
      const network = new Network(time, server, quality, random);
      const tab = new Tab(time, network, random, fps, { code: server.code, ...hello });
      tabs.push(tab);
      await time.until(() => tab.scene);
      return tab;
    },

    /** Has the host start the round, and waits for play. */
    async start(): Promise<void> {
      tabs[0].session.command('start');
      await time.until(() => tabs.every((tab) => tab.scene.phase === Phase.Play));
    },
  };
}
