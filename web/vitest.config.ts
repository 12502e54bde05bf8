import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// These change no global and no module's state, so one process can run them all, with its code already optimised.
const NETCODE = ['shared/**/*.test.ts', 'web/src/play/*.test.ts'];

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    projects: [
      { extends: true, test: { name: 'netcode', include: NETCODE, isolate: false } },
      {
        extends: true,
        test: {
          name: 'pages',
          include: ['web/{src,locales}/**/*.test.ts'],
          exclude: NETCODE,
          pool: 'threads',
        },
      },
    ],
    // No test waits for a duration. This only ends one that hangs, also on a loaded machine.
    testTimeout: 120_000,
  },
});
