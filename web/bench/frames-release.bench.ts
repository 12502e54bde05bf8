// Frames a second at full quality with no GPU, over the release's. The browser's limit on the frame rate is off,
// or a fast machine would show the screen's 60 for both. Each binary has a server, a room and a page of its own,
// and the pages take short turns in the same weather, so that a change in the machine's speed reaches both.

import { fileURLToPath } from 'node:url';
import type { Browser } from '@playwright/test';
import { expect, test } from '../e2e/fixtures.ts';
import { Player } from '../e2e/rig/player.ts';
import { Server } from '../e2e/rig/server.ts';
import { measureCpu } from './cpu.ts';
import { chase, hostCrowd } from './crowd.ts';
import { addFrameGate } from './frame-gate.ts';
import config from './playwright.config.ts';

const BASELINE =
  process.env.BASELINE ?? fileURLToPath(new URL('../../bin/releases/42eb0e8/glimwick', import.meta.url));
const WEATHERS = ['clear', 'wind', 'fog', 'rain', 'storm'];
const TURNS_IN_EACH_WEATHER = 2;
const TURN_SECONDS = 1.5;
/** Not measured: the weather sets in, or a page that was held back returns to the present. */
const [WEATHER_SECONDS, CATCH_UP_SECONDS] = [1.2, 0.3];

const { launchOptions } = config.use ?? {};
test.use({
  launchOptions: {
    ...launchOptions,
    args: [...(launchOptions?.args ?? []), '--disable-frame-rate-limit', '--disable-gpu-vsync'],
  },
});

interface Turn {
  weather: string;
  frames: number;
  seconds: number;
  cpuSeconds: number;
}

class Contender {
  readonly turns: Turn[] = [];
  readonly #player: Player;
  readonly #server: Server;

  constructor(player: Player, server: Server) {
    this.#player = player;
    this.#server = server;
  }

  async start(): Promise<void> {
    await this.#player.page.addInitScript(addFrameGate);
    await hostCrowd(this.#player, this.#server, 300, 'high', 'off');
    await this.#player.button('Start').click();
    await this.#player.playing();
    await this.#gate(false);
  }

  async setWeather(weather: string): Promise<void> {
    await this.#gate(true);
    await this.#player.page.keyboard.press('Enter');
    await this.#player.say(`/weather ${weather}`);
    await expect(this.#player.page.getByText(`changed the weather: ${weather}`).first()).toBeAttached();
    await chase(this.#player, this.#server, WEATHER_SECONDS);
    await this.#gate(false);
  }

  async takeTurn(browser: Browser, weather: string): Promise<void> {
    const read = () =>
      this.#player.page.evaluate(() => ({ frames: frameGate.frames, ms: performance.now() }));
    await this.#gate(true);
    await chase(this.#player, this.#server, CATCH_UP_SECONDS);
    const turn = { weather, frames: 0, seconds: 0 };
    const { cpuSeconds } = await measureCpu(browser, async () => {
      const before = await read();
      await chase(this.#player, this.#server, TURN_SECONDS);
      const after = await read();
      turn.frames = after.frames - before.frames;
      turn.seconds = (after.ms - before.ms) / 1000;
    });
    this.turns.push({ ...turn, cpuSeconds });
    await this.#gate(false);
  }

  /** Over its turns in one weather, or over all. */
  speed(weather: string): { fps: number; cpuMs: number } {
    const turns = this.turns.filter((turn) => weather === 'all' || turn.weather === weather);
    const sum = (part: Exclude<keyof Turn, 'weather'>) =>
      turns.reduce((total, turn) => total + turn[part], 0);
    return { fps: sum('frames') / sum('seconds'), cpuMs: (sum('cpuSeconds') * 1000) / sum('frames') };
  }

  #gate(open: boolean): Promise<void> {
    return this.#player.page.evaluate((open) => frameGate.set(open), open);
  }
}

test('frame rate at full quality, over the release’s', async ({ browser, server }) => {
  const enter = async (name: string, site: Server) => {
    const contender = new Contender(
      new Player(await browser.newPage({ baseURL: site.url }), name, site),
      site,
    );
    await contender.start();
    return contender;
  };
  const releaseServer = await Server.start([], BASELINE);
  try {
    const [release, current] = [await enter('Release', releaseServer), await enter('Current', server)];
    const order = [release, current];
    for (const weather of WEATHERS) {
      for (const contender of order) await contender.setWeather(weather);
      for (let turn = 0; turn < TURNS_IN_EACH_WEATHER; turn++)
        for (const contender of order) await contender.takeTurn(browser, weather);
      order.reverse();
    }
    const round = (value: number) => Number(value.toFixed(2));
    console.table(
      [...WEATHERS, 'all'].map((weather) => {
        const [before, now] = [release.speed(weather), current.speed(weather)];
        return {
          weather,
          'fps, release': round(before.fps),
          'fps, current': round(now.fps),
          'ratio (the aim is 1.35 over all)': round(now.fps / before.fps),
          'CPU ms a frame, release': round(before.cpuMs),
          'CPU ms a frame, current': round(now.cpuMs),
        };
      }),
    );
  } finally {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await releaseServer.stop();
  }
});
