// Playwright is only the test runner here. It cannot drive these builds, so WebDriver does.

import { defineConfig } from '@playwright/test';
import type { EngineOption } from './fixtures.ts';

export default defineConfig<EngineOption>({
  outputDir: '../../../test-results/engines',
  reporter: 'list',
  forbidOnly: true,
  workers: 2,
  // No test waits for a duration. These only end one that hangs, also on a loaded machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: 'firefox', use: { engine: 'firefox' } },
    { name: 'webkit', use: { engine: 'webkit' } },
  ],
});
