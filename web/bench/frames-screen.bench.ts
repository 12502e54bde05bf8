// The frames of a shared screen with 32 players, over those of a player's page in a room of 6. Both are at full
// quality with no GPU, and take short turns. UNCAPPED=1 lifts the browser's limit of 60 frames a second.

import { expect, test } from '../e2e/fixtures.ts';
import type { Player } from '../e2e/rig/player.ts';
import { Pads, seatGuests } from '../e2e/rig/sofa.ts';
import { measureCpu } from './cpu.ts';
import { chase } from './crowd.ts';
import { addFrameGate } from './frame-gate.ts';
import config from './playwright.config.ts';

const TURNS = 3;
const TURN_SECONDS = 1.5;
/** Not measured: a page that was held back returns to the present. */
const CATCH_UP_SECONDS = 0.4;
const [A, RIGHT_TRIGGER] = [0, 7];

const { launchOptions } = config.use ?? {};
const uncapped = process.env.UNCAPPED ? ['--disable-frame-rate-limit', '--disable-gpu-vsync'] : [];
test.use({ launchOptions: { ...launchOptions, args: [...(launchOptions?.args ?? []), ...uncapped] } });

const gate = ({ page }: Player, open: boolean) => page.evaluate((open) => frameGate.set(open), open);

test('frames of a screen with 32 players, over those of a page with 6', async ({
  browser,
  newPlayer,
  server,
}) => {
  const [player, screen, guests] = [
    await newPlayer('Ada'),
    await newPlayer('Screen'),
    await newPlayer('Guests'),
  ];
  for (const { page } of [player, screen]) {
    await page.addInitScript(addFrameGate);
    await page.addInitScript(() =>
      localStorage.setItem('glimwick.quality', JSON.stringify({ version: 1, value: 'high' })),
    );
  }
  const pads = await Pads.of(screen.page);
  const code = await server.createRoom({ seats: 32, weather: 'off' });
  await screen.page.goto(`r/${code}/screen`);
  await screen.admitted();
  for (const pad of [0, 1]) await pads.press(pad, A);
  await player.join(await server.createRoom({ bots: 6, weather: 'off' }));
  const names = Array.from({ length: 30 }, (_, n) => `Classmate ${n + 1}`);
  await seatGuests(guests.page, code, names);
  await guests.page.close();
  for (const each of [screen, player]) await each.button('Start').click();
  await expect.poll(async () => (await server.room(player.code)).phase).toBe('play');

  const steerPads = async (seconds: number) => {
    for (const pad of [0, 1]) await pads.hold(pad, [Math.random() < 0.5 ? -1 : 1, pad - 0.5], RIGHT_TRIGGER);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  };
  const contenders = [
    { who: player, play: (seconds: number) => chase(player, server, seconds) },
    { who: screen, play: steerPads },
  ].map((contender) => ({ ...contender, frames: 0, ms: 0, cpuSeconds: 0 }));
  for (const { who } of contenders) await gate(who, false);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const contender of contenders) {
      const read = () =>
        contender.who.page.evaluate(() => ({ frames: frameGate.frames, ms: performance.now() }));
      await gate(contender.who, true);
      await contender.play(CATCH_UP_SECONDS);
      const { cpuSeconds } = await measureCpu(browser, async () => {
        const before = await read();
        await contender.play(TURN_SECONDS);
        const after = await read();
        contender.frames += after.frames - before.frames;
        contender.ms += after.ms - before.ms;
      });
      contender.cpuSeconds += cpuSeconds;
      await gate(contender.who, false);
    }
  }
  expect((await server.room(code)).players).toHaveLength(32);

  const round = (value: number) => Number(value.toFixed(2));
  const rates = contenders.map(({ frames, ms }) => (frames * 1000) / ms);
  console.table(
    contenders.map(({ who, frames, cpuSeconds }, i) => ({
      page: who === screen ? 'screen, 32 players' : 'player, room of 6',
      'frames a second': round(rates[i] ?? 0),
      'ratio (the aim is 0.8)': round((rates[i] ?? 0) / (rates[0] ?? 0)),
      'CPU ms a frame': round((cpuSeconds * 1000) / frames),
    })),
  );
});
