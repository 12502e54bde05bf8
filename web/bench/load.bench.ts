// What a first visit costs: the bytes that it takes to reach play, and the time from opening the page
// until the arena is drawn and the server has moved the lantern. Run it with `make bench-load`.

import type { Page } from '@playwright/test';
import { expect, test } from '../e2e/fixtures.ts';
import { INSECURE_HOST } from '../e2e/rig/chromium.ts';
import { bytesFetched, MOST_CONTROLLER_BYTES } from '../e2e/rig/download.ts';
import { fingersOn } from '../e2e/rig/fingers.ts';
import { distance, Pilot } from '../e2e/rig/pilot.ts';
import type { Player } from '../e2e/rig/player.ts';

const RUNS = 5;
const MOST_BYTES = 300_000;
const MBITS = 10;
const LATENCY_MS = 40;

/** A slow phone on a poor mobile link, as Lighthouse has it. */
const PHONE = { mbits: 1.6, latencyMs: 150, slowdown: 4 };
const PHONE_SCREEN = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

// No bot may push the lantern, and pass that off as its own movement.
test.use({ flags: { bots: 0 } });

// Browsers accept Brotli only from an origin that they trust.
const ENCODINGS = [
  ['Brotli, as over https', '127.0.0.1'],
  ['gzip, as over plain http', INSECURE_HOST],
] as const;

for (const [encoding, host] of ENCODINGS) {
  test(encoding, async ({ newPlayer, server }) => {
    const times: number[] = [];
    let bytes = 0;
    for (let run = 0; run < RUNS; run++) {
      const player = await newPlayer('Ada', { baseURL: server.url.replace('127.0.0.1', host) });
      times.push(await timeToMove(player));
      bytes = Math.max(bytes, await player.page.evaluate(bytesFetched));
      await player.page.context().close();
    }
    report(encoding, bytes, times, `${MBITS} Mbit/s and ${LATENCY_MS} ms`);
    expect(bytes).toBeLessThanOrEqual(MOST_BYTES);
  });
}

async function timeToMove({ page }: Player): Promise<number> {
  const pilot = new Pilot(page);
  await throttle(page, MBITS, LATENCY_MS);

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

test.describe('a controller', () => {
  test.use({ frameRate: 0 });

  for (const [encoding, host] of ENCODINGS) {
    test(encoding, async ({ newPlayer, server }) => {
      const code = await server.createRoom({ bots: 0, moths: 'off', weather: 'off', roundSeconds: 600 });
      const first = await newPlayer('Host');
      await first.knock(`${code}/controller`);
      await first.button('Start').click();
      await expect.poll(async () => (await server.room(code)).phase).toBe('play');
      await first.page.context().close();

      const times: number[] = [];
      let bytes = 0;
      for (let run = 0; run < RUNS; run++) {
        const { page } = await newPlayer('Ada', {
          ...PHONE_SCREEN,
          baseURL: server.url.replace('127.0.0.1', host),
        });
        times.push(await timeToMoveByThumb(page, code));
        bytes = Math.max(bytes, await page.evaluate(bytesFetched));
        await page.context().close();
      }
      report(
        `A controller, ${encoding}`,
        bytes,
        times,
        `${PHONE.mbits} Mbit/s and ${PHONE.latencyMs} ms, with a CPU ${PHONE.slowdown} times slower`,
      );
      expect(bytes).toBeLessThanOrEqual(MOST_CONTROLLER_BYTES);
    });
  }
});

async function timeToMoveByThumb(page: Page, code: string): Promise<number> {
  const pilot = new Pilot(page);
  const touch = await fingersOn(page);
  const devtools = await throttle(page, PHONE.mbits, PHONE.latencyMs);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: PHONE.slowdown });
  /** Taps and drags go by position, since Playwright's own waiting would be slowed with the page. */
  const middleOf = async (selector: string): Promise<[number, number]> => {
    const found = await page.waitForFunction((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }, selector);
    return found.jsonValue();
  };

  const opened = performance.now();
  await page.goto(`r/${code}/controller`, { waitUntil: 'commit' });
  await page.touchscreen.tap(...(await middleOf('.button.primary')));
  const [x, y] = await middleOf('[data-stick=move]');
  const from = pilot.lantern();
  await touch('Start', { 1: [x, y] });
  await touch('Move', { 1: [x + 30, y + 30] });
  await expect.poll(() => distance(pilot.lantern(), from), { intervals: [5] }).toBeGreaterThan(0);
  return performance.now() - opened;
}

async function throttle(page: Page, mbits: number, latency: number) {
  const devtools = await page.context().newCDPSession(page);
  const throughput = (mbits * 1e6) / 8;
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });
  return devtools;
}

function report(what: string, bytes: number, times: number[], profile: string): void {
  const seconds = times.toSorted((a, b) => a - b).map((ms) => (ms / 1000).toFixed(2));
  console.log(
    `${what}: ${(bytes / 1000).toFixed(0)} KB to reach play; moving after ${seconds[RUNS >> 1]} s ` +
      `(median of ${seconds.join(', ')}) at ${profile}`,
  );
}
