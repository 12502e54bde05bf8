// Photographs the admin panel during a load test. Run it with `make admin-picture`.
// ROOMS (of 20 players), DURATION (in seconds) and PICTURE, in the environment, change the run.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, test } from '../e2e/fixtures.ts';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const { ROOMS = '100', DURATION = '60', PICTURE = here('../../docs/admin.png') } = process.env;
const PLAYERS = 20;

test('the admin panel under load', async ({ newPlayer, server }) => {
  const flags = { url: server.url, rooms: ROOMS, players: PLAYERS, duration: `${Number(DURATION) + 60}s` };
  const load = spawn(
    here('../../bin/glimwick'),
    ['loadtest', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)],
    {
      env: { GLIMWICK_ADMIN_TOKEN: server.adminToken },
      stdio: 'inherit',
    },
  );
  const ended = once(load, 'close');
  try {
    const players = async () => (await server.api<{ players: number }>('admin/loop')).players;
    await expect.poll(players, { timeout: 120_000 }).toBe(Number(ROOMS) * PLAYERS);

    // The middle third shows what broadcasting less often does.
    // The page is opened only at the end, so that it takes no processor time from the run.
    for (const ticks of [1, 2, 1]) {
      await server.api('admin/broadcast-every', 'PUT', { ticks });
      await new Promise((resolve) => setTimeout(resolve, (Number(DURATION) * 1000) / 3));
    }
    const { page } = await newPlayer('Operator', { viewport: { width: 1440, height: 1000 } });
    await page.goto('admin');
    await page.getByLabel('Admin token').fill(server.adminToken);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('region', { name: 'Players and rooms' })).toContainText(`Rooms ${ROOMS}`);
    await page.evaluate(() => document.fonts.ready);
    await page.screenshot({ path: PICTURE, animations: 'disabled' });
  } finally {
    load.kill('SIGINT');
    await ended;
  }
});
