// What every browser test starts from: a server of its own, and players who each have a browser profile of
// their own. A test fails on any console error, and on any request that leaves the server's origin.

import { writeFileSync } from 'node:fs';
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type TestInfo,
} from '@playwright/test';
import { capFrameRate } from './rig/frame-rate.ts';
import { Player } from './rig/player.ts';
import { Server } from './rig/server.ts';

interface Fixtures {
  /** More flags for `glimwick serve`, by name: `test.use({ flags: { bots: 0 } })`. */
  flags: Record<string, string | number>;
  /** The most animation frames a second that a page gets, or 0 for all that the browser has. */
  frameRate: number;
  server: Server;
  /** A new browser profile with one blank tab, whose relative URLs are the server's. */
  newPlayer: (name: string, options?: BrowserContextOptions) => Promise<Player>;
  /** Push a pattern for a console error that the test causes on purpose. */
  allowedErrors: RegExp[];
}

export const test = base.extend<Fixtures>({
  flags: [{}, { option: true }],
  frameRate: [15, { option: true }],

  server: async ({ flags }, use, info) => {
    const server = await Server.start(Object.entries(flags).map(([name, value]) => `--${name}=${value}`));
    await use(server);
    await server.stop();
    keepLogOnFailure(info, server.log);
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  allowedErrors: ({}, use) => use([]),

  newPlayer: async ({ browser, server, allowedErrors, frameRate }, use) => {
    const contexts: BrowserContext[] = [];
    const problems: string[] = [];
    await use(async (name, options) => {
      const { baseURL = server.url } = options ?? {};
      const context = await browser.newContext({ ...options, baseURL });
      contexts.push(context);
      if (frameRate) await context.addInitScript(capFrameRate, frameRate);
      watch(context, new URL(baseURL).host, (problem) => problems.push(`${name}: ${problem}`));
      return new Player(await context.newPage(), name, server);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems.filter((problem) => !allowedErrors.some((pattern) => pattern.test(problem)))).toEqual([]);
  },
});

/** Writes the servers' log into the test's folder in test-results. Call it when a fixture ends. */
export function keepLogOnFailure(info: TestInfo, log: string): void {
  if (info.status === info.expectedStatus) return;
  const path = info.outputPath('server.log');
  writeFileSync(path, log);
  info.attachments.push({ name: 'server log', path, contentType: 'text/plain' });
}

function watch(context: BrowserContext, host: string, report: (problem: string) => void): void {
  const checkOrigin = (address: string) => {
    if (/^(http|ws)/.test(address) && new URL(address).host !== host) report(`request to ${address}`);
  };
  context.on('console', (message) => {
    if (message.type() === 'error') report(`${message.text()} (${message.location().url})`);
  });
  context.on('weberror', (thrown) => report(thrown.error().stack ?? String(thrown.error())));
  context.on('request', (request) => checkOrigin(request.url()));
  context.on('page', (page) => page.on('websocket', (socket) => checkOrigin(socket.url())));
}

export { expect };
