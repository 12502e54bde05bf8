// What a first visit costs: the bytes that it takes to reach play, and the time from opening the page
// until the arena is drawn and the server has moved the lantern. Run it with `make bench-load`.

import { expect, test } from '../e2e/fixtures.ts';
import { INSECURE_HOST } from '../e2e/rig/chromium.ts';
import { distance, Pilot } from '../e2e/rig/pilot.ts';
import type { Player } from '../e2e/rig/player.ts';

const RUNS = 5;
const MOST_BYTES = 300_000;
const MBITS = 10;
const LATENCY_MS = 40;

// No bot may push the lantern, and pass that off as its own movement.
test.use({ flags: { bots: 0 } });

// Browsers accept Brotli only from an origin that they trust.
for (const [encoding, host] of [
  ['Brotli, as over https', '127.0.0.1'],
  ['gzip, as over plain http', INSECURE_HOST],
] as const) {
  test(encoding, async ({ newPlayer, server }) => {
    const times: number[] = [];
    let bytes = 0;
    for (let run = 0; run < RUNS; run++) {
      const player = await newPlayer('Ada', { baseURL: server.url.replace('127.0.0.1', host) });
      times.push(await timeToMove(player));
      bytes = Math.max(bytes, await player.page.evaluate(bytesFetched));
      await player.page.context().close();
    }
    const seconds = times.sort((a, b) => a - b).map((ms) => (ms / 1000).toFixed(2));
    console.log(
      `${encoding}: ${(bytes / 1000).toFixed(0)} KB to reach play; moving after ${seconds[RUNS >> 1]} s ` +
        `(median of ${seconds.join(', ')}) at ${MBITS} Mbit/s and ${LATENCY_MS} ms`,
    );
    expect(bytes).toBeLessThanOrEqual(MOST_BYTES);
  });
}

async function timeToMove({ page }: Player): Promise<number> {
  const pilot = new Pilot(page);
  const devtools = await page.context().newCDPSession(page);
  const throughput = (MBITS * 1e6) / 8;
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: LATENCY_MS,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });

  const opened = performance.now();
  await page.goto('./', { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Play' }).click();
  // Until the renderer is there the keys do nothing, and a bot never stands in for a page that is drawing.
  await page.locator('#stage.lit').waitFor({ state: 'attached' });
  let from = pilot.lantern();
  await pilot.walk(
    () => pilot.nearestSpark(),
    () => {
      const own = pilot.lantern();
      from ??= own;
      return !!own && !!from && distance(own, from) > 0;
    },
  );
  return performance.now() - opened;
}

/** With headers, as they crossed the network. */
function bytesFetched(): number {
  const entries = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
  return entries.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).transferSize, 0);
}
