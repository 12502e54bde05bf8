import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    include: ['shared/**/*.test.ts', 'web/{src,locales}/**/*.test.ts'],
    // No test waits for a duration. This only ends one that hangs, also on a loaded machine.
    testTimeout: 120_000,
  },
});
