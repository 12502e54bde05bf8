import { mkdirSync } from 'node:fs';
import { test as base, expect } from '../fixtures.ts';
import { at } from './journey.ts';
import { makeCertificate } from './proxies.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  flags: async ({}, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    makeCertificate(info.outputDir);
    await use({ 'tls-cert': info.outputPath('fullchain.pem'), 'tls-key': info.outputPath('privkey.pem') });
  },
});

test('with a certificate of its own, pages come over HTTP/2 and the socket still opens', async ({
  server,
  newPlayer,
}) => {
  const player = await newPlayer('Hazel', at(server.url));
  await player.open();
  const navigation = await player.page.evaluate(() => performance.getEntriesByType('navigation')[0].toJSON());
  expect(navigation.nextHopProtocol).toBe('h2');
  await player.button('Play').click();
  await expect(player.clock).toBeVisible();
});
