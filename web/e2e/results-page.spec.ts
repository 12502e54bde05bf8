// A round's lasting results: the page, the files, and the webhook that tells of them.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';

const test = base.extend<{ receiver: { url: string; types: string[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  receiver: async ({}, use) => {
    const types: string[] = [];
    const server = createServer(async (request, response) => {
      types.push(JSON.parse(Buffer.concat(await request.toArray()).toString()).type);
      response.end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/private-path`, types });
    server.close();
  },
  flags: ({ receiver }, use) => use({ 'replay-mb': 0, 'webhook-url': receiver.url }),
});

async function downloadOf({ page }, control): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFileSync(await download.path());
}

test('with recording off, a round has a picture, a page, a spreadsheet and a webhook', async ({
  server,
  newPlayer,
  receiver,
}) => {
  const fern = await newPlayer('=Zoë 灯 <b>');
  const code = await server.createRoom({ title: 'Friday night', bots: 12, botSkill: 'hard' });
  await fern.join(code);
  await fern.button('Start').click();
  await expect.poll(async () => (await server.room(code)).secondsLeft).toBeLessThan(174);
  await fern.page.keyboard.press('Enter');
  await fern.say('/end');
  const picture = await downloadOf(fern, fern.button('Save picture'));
  expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 1080]);
  const link = await fern.page.getByRole('link', { name: 'Results page' }).getAttribute('href');

  const moss = await newPlayer('Moss', NARROW);
  await moss.page.goto(link ?? '');
  await expect(moss.page.getByRole('rowheader')).toHaveCount(12);
  await expect(moss.page.getByRole('rowheader', { name: '=Zoë 灯 <b>' })).toBeVisible();
  await expect(moss.page.getByRole('link', { name: 'Watch replay' })).toHaveCount(0);
  await audit(moss, 'the page');
  const csv = await downloadOf(moss, moss.page.getByRole('link', { name: 'Spreadsheet (CSV)' }));
  expect(csv.toString()).toContain(",'=Zoë 灯 <b>,");

  await fern.open('profile');
  await fern.page.getByRole('link', { name: 'Results' }).click();
  await expect(fern.page).toHaveURL(link ?? '');
  await expect(fern.page.getByText('Friday night')).toBeVisible();

  await moss.open('admin#webhooks');
  await moss.page.getByLabel('Admin token').fill(server.adminToken);
  await moss.page.keyboard.press('Enter');
  await moss.button(/Send a test/).dblclick();
  await expect(moss.page.getByText('Delivered: 200 OK')).toHaveCount(2);
  expect(receiver.types).toEqual(['round.finished', 'test']);
  expect((await moss.page.content()) + server.log).not.toContain('private-path');
  await audit(moss, 'the admin panel');
});
