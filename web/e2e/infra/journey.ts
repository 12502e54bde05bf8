// What must work wherever the game is served from.

import type { BrowserContextOptions } from '@playwright/test';
import { expect } from '../fixtures.ts';
import type { Player } from '../rig/player.ts';

type NewPlayer = (name: string, options?: BrowserContextOptions) => Promise<Player>;

/** The certificates here are signed by nobody. */
export const at = (home: string): BrowserContextOptions => ({ baseURL: home, ignoreHTTPSErrors: true });

/** One player hosts, another follows the invite, and the guest plays and keeps the seat over a reload. */
export async function hostInviteAndPlay(newPlayer: NewPlayer, home: string): Promise<Player> {
  const [host, guest] = [await newPlayer('Hazel', at(home)), await newPlayer('Gus', at(home))];
  const code = await host.host();
  await expect(host.page.getByText(`${home}r/${code}`, { exact: true })).toBeAttached();
  await guest.join(code);
  // A bot's throw would move the guest too.
  await host.say('/set bots 0');
  await host.button('Start').click();
  await guest.playing();
  await host.page.close();

  await guest.page.reload();
  await guest.playing();
  const from = await guest.onServer();
  // One of two opposite ways may be into a hedge.
  let tries = 0;
  await expect(async () => {
    await guest.page.keyboard.press(tries++ % 2 ? 'KeyA' : 'KeyD', { delay: 300 });
    expect((await guest.onServer()).x).not.toBe(from.x);
  }).toPass({ timeout: 60_000 });
  return guest;
}
