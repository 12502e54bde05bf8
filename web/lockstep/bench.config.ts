import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: { include: ['*.bench.ts'], testTimeout: 600_000, disableConsoleIntercept: true },
});
