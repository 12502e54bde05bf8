// A browser on `make cluster`. The failures of a cluster are tested in Go, in server/internal/testkit/clustertest.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test as base, expect, keepLogOnFailure } from '../fixtures.ts';
import { audit } from '../rig/audit.ts';
import { Site } from '../rig/site.ts';

const test = base.extend({
  server: async ({ allowedErrors }, use, info) => {
    allowedErrors.push(/request to ws:.*ticket=/); // the nodes' own addresses
    const child = spawn('bin/cluster', ['--json', '--direct', '--', '--max-load', '0'], {
      cwd: new URL('../../..', import.meta.url),
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const failed = once(child, 'close').then(() => Promise.reject(new Error('The cluster has ended.')));
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
    const { url, adminToken, nodes, nats, postgres } = JSON.parse(line);
    await use(Object.assign(new Site(`${url}/`, adminToken), { nodes }));
    const logs = [...nodes, ...nats, postgres].map(
      ({ name, log }) => `${name}:\n${readFileSync(log, 'utf8')}`,
    );
    keepLogOnFailure(info, logs.join('\n'));
    child.kill('SIGINT');
    await failed.catch(() => {});
  },
});

/**
 * Runs in the page. The first socket after a load goes to the node that `arriveAt` in session storage names, if any.
 * A firewall lets only the game's own address through, and not those of the nodes.
 */
function rerouteSockets({ firewall }) {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      const node = sessionStorage.getItem('arriveAt');
      sessionStorage.removeItem('arriveAt');
      if (node) super(`${url}${url.includes('?') ? '&' : '?'}node=${node}`);
      else super(firewall && url.includes('ticket=') ? `ws://${location.host}/blocked` : url);
    }
  };
}

test('pages play on through a drain, one straight to the owner and one by relay', async ({
  server,
  newPlayer,
  allowedErrors,
}) => {
  allowedErrors.push(/WebSocket connection .* failed/, /api\/invite/);
  const [fern, moss] = [await newPlayer('Fern'), await newPlayer('Moss')];
  const sockets = { Fern: [], Moss: [] };
  for (const { page, name } of [fern, moss])
    page.on('websocket', (socket) => sockets[name].push(socket.url()));
  await fern.page.addInitScript(rerouteSockets, { firewall: false });
  await moss.page.addInitScript(rerouteSockets, { firewall: true });

  const code = await fern.host();
  await moss.join(code);
  const ownerOf = async () => (await server.api('admin/rooms')).find((room) => room.code === code)?.node;
  const before = await ownerOf();
  const { nodes } = await server.api('admin/nodes');
  // The load balancer may pick the owner itself, so each page is made to arrive at another node.
  const other = nodes.find(({ id }) => id !== before).id;
  for (const [player, way] of [
    [fern, /ticket=/],
    [moss, new RegExp(`/ws\\?(cookie=later&)?node=${before}$`)],
  ]) {
    await player.page.evaluate((id) => sessionStorage.setItem('arriveAt', id), other);
    await player.page.reload();
    await player.admitted();
    expect(sockets[player.name].at(-1)).toMatch(way);
  }
  await fern.button('Start').click();
  await fern.playing();
  await fern.page.evaluate(() => document.body.setAttribute('data-same-page', ''));

  const { url } = nodes.find(({ id }) => id === before);
  process.kill(server.nodes.find((node) => `${node.url}/` === url).pid, 'SIGTERM');
  await expect.poll(async () => (await ownerOf()) ?? before).not.toBe(before);
  for (const player of [fern, moss]) {
    await expect.poll(async () => (await player.onServer()).connected).toBe(true);
    await player.playing();
  }

  await fern.page.keyboard.press('Enter');
  await fern.say('/end');
  await expect(fern.page.locator('body[data-same-page]')).toBeAttached();
  for (const { page } of [fern, moss]) {
    await expect.poll(async () => (await (await page.request.get('api/profile')).json()).rounds).toBe(1);
  }
});

test('the admin panel shows every node, and the charts of the one that is picked', async ({
  server,
  newPlayer,
}) => {
  await (await newPlayer('Fern')).host();
  const admin = await newPlayer('Operator', {
    viewport: { width: 360, height: 740 },
    reducedMotion: 'reduce',
  });
  await admin.open('admin');
  await admin.page.getByLabel('Admin token').fill(server.adminToken);
  await admin.page.keyboard.press('Enter');
  const nodes = admin.page.getByRole('region', { name: 'Nodes' });
  await expect(nodes.getByRole('row', { name: '3 nodes 1 1' })).toBeVisible();

  const last = (await server.api('admin/nodes')).nodes.at(-1);
  const { host } = new URL(last.url);
  await nodes.getByRole('radio', { name: host }).check();
  await expect(admin.page.getByRole('region', { name: 'Verdict' })).toContainText(host);
  await admin.page.getByLabel('Broadcast', { exact: true }).selectOption('2');
  await admin.button('Apply').click();
  const rates = async () => {
    const all = (await server.api('admin/nodes')).nodes;
    return Promise.all(all.map(async ({ id }) => (await server.api(`admin/loop?node=${id}`)).broadcastEvery));
  };
  await expect.poll(rates).toEqual([1, 1, 2]);
  await audit(admin, 'nodes');
});
