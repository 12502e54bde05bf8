// The browser benchmarks use the browser tests' rig, one at a time and with nothing turned down.

import { defineConfig } from '@playwright/test';
import { LAUNCH_ARGS } from '../e2e/rig/chromium.ts';
import tests from '../playwright.config.ts';

export default defineConfig<{ frameRate: number }>({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../test-results',
  workers: 1,
  timeout: 900_000,
  use: {
    ...tests.use,
    viewport: { width: 1280, height: 720 },
    contextOptions: {},
    frameRate: 0,
    launchOptions: { ...tests.use?.launchOptions, args: [...LAUNCH_ARGS, '--disable-gpu'] },
  },
});
