import { defineConfig } from '@playwright/test';
import browserTests from '../../playwright.config.ts';

export default defineConfig(browserTests, {
  testDir: '.',
  testIgnore: [],
  outputDir: '../../../test-results/infra',
  // Two of these build the whole project, perhaps with nothing cached.
  workers: 1,
  timeout: 900_000,
});
