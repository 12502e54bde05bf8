// Each test has a server of its own, and a browser for each player. It fails on any error, unhandled rejection or
// violation of the content security policy in a page.

import { writeFileSync } from 'node:fs';
import { test as base, expect } from '../fixtures.ts';
import { type Browser, type Engine, launch } from './browsers.ts';
import { Player } from './player.ts';
import { BrowserProxy } from './proxy.ts';

export interface EngineOption {
  engine: Engine;
}

/** Without a GPU, drawing costs by the pixel. */
const WINDOW = { x: 0, y: 0, width: 800, height: 600 };

interface Fixtures extends EngineOption {
  /** Starts a browser with one blank tab. */
  newPlayer: (name: string) => Promise<Player>;
}

export const test = base.extend<Fixtures>({
  engine: ['firefox', { option: true }],

  newPlayer: async ({ engine, server }, use, info) => {
    const proxies: BrowserProxy[] = [];
    const browsers = new Map<string, Browser>();
    await use(async (name) => {
      const proxy = await BrowserProxy.start(server.url);
      proxies.push(proxy);
      const browser = await launch(engine, proxy.host);
      browsers.set(name, browser);
      await browser.driver.manage().window().setRect(WINDOW);
      return new Player(name, browser.driver, proxy, server);
    });

    // Read first: a page that is being closed may have a request fail.
    const problems = proxies.flatMap((proxy) => proxy.problems);
    await Promise.allSettled(
      Array.from(browsers, async ([name, { driver }]) => {
        if (info.status !== info.expectedStatus)
          writeFileSync(info.outputPath(`${name}.png`), await driver.takeScreenshot(), 'base64');
      }),
    );
    await Promise.allSettled(Array.from(browsers.values(), (browser) => browser.close()));
    for (const proxy of proxies) proxy.close();
    expect(problems).toEqual([]);
  },
});

export { expect };
