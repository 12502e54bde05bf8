// The processor time of a whole browser.

import type { Browser } from '@playwright/test';

/** Seconds that each of Chromium's processes has used so far, by its id. */
async function cpuSeconds(browser: Browser): Promise<Map<number, number>> {
  const cdp = await browser.newBrowserCDPSession();
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  await cdp.detach();
  return new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime]));
}

/** What all of Chromium's processes use while `during` runs, and how long that takes. */
export async function measureCpu(
  browser: Browser,
  during: () => Promise<unknown>,
): Promise<{ cpuSeconds: number; seconds: number }> {
  const before = await cpuSeconds(browser);
  const began = performance.now();
  await during();
  const seconds = (performance.now() - began) / 1000;
  const used = [...(await cpuSeconds(browser))].map(([id, time]) => time - (before.get(id) ?? 0));
  return { cpuSeconds: used.reduce((sum, time) => sum + time), seconds };
}
