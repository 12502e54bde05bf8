import { test as base, expect } from '../fixtures.ts';
import { at, hostInviteAndPlay } from './journey.ts';
import { flagsOf, freePort, type RunningProxy, startCaddy, startNginx } from './proxies.ts';

const test = base.extend<{ through: (starting: Promise<RunningProxy>) => Promise<string> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  through: async ({}, use) => {
    let proxy: RunningProxy | undefined;
    await use(async (starting) => {
      proxy = await starting;
      return proxy.url;
    });
    await proxy?.stop();
  },
});

test.describe('nginx', () => {
  test.use({ flags: flagsOf('nginx.conf') });

  test('carries a game and its cookies with TLS on another port under a sub-path', async ({
    server,
    through,
    newPlayer,
  }) => {
    const { page } = await hostInviteAndPlay(newPlayer, await through(startNginx(server)));

    const statuses = await page.evaluate(async (token) => {
      await fetch('api/admin-session', { method: 'POST', body: JSON.stringify({ token }) });
      return Promise.all(['api/admin/loop', 'api/profile'].map(async (path) => (await fetch(path)).status));
    }, server.adminToken);
    expect(statuses).toEqual([200, 200]);
    const cookies = (await page.context().cookies()).map(
      ({ name, path, secure }) => `${name} ${path} ${secure}`,
    );
    expect(cookies.sort()).toEqual(['glimwick_admin /play/ true', 'glimwick_profile /play/ true']);
    expect(server.log).not.toContain('WARN');
  });

  test('passes over a node that has died', async ({ server, through, newPlayer }) => {
    const dead = `upstream glimwick {\nserver 127.0.0.1:${await freePort()} max_fails=0;`;
    await hostInviteAndPlay(newPlayer, await through(startNginx(server, [['upstream glimwick {', dead]])));
  });

  const mistakes = [
    {
      what: 'strips Upgrade',
      edit: ['proxy_set_header Upgrade $http_upgrade;', ''],
      fix: 'proxy_set_header Upgrade',
    },
    {
      what: 'drops the port from Host',
      edit: ['$http_host', '$host'],
      fix: '--public-url or --allowed-origin',
    },
  ] as const;
  for (const { what, edit, fix } of mistakes) {
    test(`that ${what} shows the player an error, and the log the fix`, async ({
      server,
      through,
      newPlayer,
      allowedErrors,
    }) => {
      allowedErrors.push(/WebSocket connection to .* failed/);
      const player = await newPlayer('Hazel', at(await through(startNginx(server, [edit]))));
      await player.open();
      await player.button('Play').click();
      await expect(player.heading(/reach the game/)).toBeVisible();
      await expect.poll(() => server.log).toContain(fix);
    });
  }
});

test.describe('Caddy', () => {
  test.use({ flags: flagsOf('Caddyfile') });

  test('passes over a node that has died', async ({ server, through, newPlayer }) => {
    const dead = `reverse_proxy 127.0.0.1:${await freePort()} `;
    await hostInviteAndPlay(newPlayer, await through(startCaddy(server, [['reverse_proxy ', dead]])));
  });

  test('carries a game', async ({ server, through, newPlayer }) => {
    await hostInviteAndPlay(newPlayer, await through(startCaddy(server)));
    expect(server.log).not.toContain('WARN');
  });
});
