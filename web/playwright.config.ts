import { defineConfig } from '@playwright/test';
import { findChromium, LAUNCH_ARGS } from './e2e/rig/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  testIgnore: ['infra/**', 'engines/**'],
  outputDir: '../test-results/browser',
  reporter: 'list',
  forbidOnly: true,
  // Each test has a server of its own, and much of its time goes on waiting for a round's clock.
  fullyParallel: true,
  workers: 2,
  // No test waits for a duration. These only end one that hangs, also on a loaded machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    // Without a GPU, drawing costs by the pixel, and a still backdrop costs nothing.
    viewport: { width: 800, height: 500 },
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: LAUNCH_ARGS },
  },
});
