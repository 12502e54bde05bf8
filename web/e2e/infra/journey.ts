// What must work wherever the game is served from.

import type { BrowserContextOptions } from '@playwright/test';
import { expect } from '../fixtures.ts';
import { Pilot } from '../rig/pilot.ts';
import type { Player } from '../rig/player.ts';

type NewPlayer = (name: string, options?: BrowserContextOptions) => Promise<Player>;

/** The certificates here are signed by nobody. */
export const at = (home: string): BrowserContextOptions => ({ baseURL: home, ignoreHTTPSErrors: true });

/** One player hosts, another follows the invite, and the guest plays and keeps the seat over a reload. */
export async function hostInviteAndPlay(newPlayer: NewPlayer, home: string): Promise<Player> {
  const [host, guest] = [await newPlayer('Hazel', at(home)), await newPlayer('Gus', at(home))];
  const pilot = new Pilot(guest.page);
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
  await pilot.walkACell();
  return guest;
}
