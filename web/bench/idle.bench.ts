// The CPU that screens at rest take, beside that of play: all of Chromium's processes, with sound on and no GPU.

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../e2e/fixtures.ts';
import { measureCpu } from './cpu.ts';
import { chase, hostCrowd } from './crowd.ts';

const WINDOW_SECONDS = 4;
/** A screen's entrance has been played by then. */
const SETTLE_SECONDS = { plain: 3.5, results: 6 };

test('CPU of the home page, the lobby and the results', async ({ browser, newPlayer, server }) => {
  const player = await newPlayer('Bench');
  const { page } = player;
  const cores = new Map<string, number>();
  const measure = async (
    name: string,
    during: () => Promise<unknown> = () => sleep(WINDOW_SECONDS * 1000),
  ) => {
    const { cpuSeconds, seconds } = await measureCpu(browser, during);
    cores.set(name, cpuSeconds / seconds);
  };
  const measureAtRest = async (screen: string, settleSeconds = SETTLE_SECONDS.plain) => {
    await sleep(settleSeconds * 1000);
    await measure(screen);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await sleep(500);
    await measure(`${screen}, reduced motion`);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
  };

  await hostCrowd(player, server, 60);
  await measureAtRest('lobby');
  await player.button('Start').click();
  await player.playing();
  await chase(player, server, 2);
  await measure('play', () => chase(player, server, 2 * WINDOW_SECONDS));
  await page.keyboard.press('Enter');
  await player.say('/end');
  await expect(player.clock).toBeHidden();
  await measureAtRest('results', SETTLE_SECONDS.results);
  await player.button('Menu').click();
  await player.leaveRound();
  await measureAtRest('home');

  const percent = (share: number) => Number((share * 100).toFixed(1));
  console.table(
    [...cores].map(([screen, used]) => ({
      screen,
      '% of a core': percent(used),
      '% of play (the aim is 20 or less)': percent(used / (cores.get('play') ?? Number.NaN)),
    })),
  );
});
