import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since WebKit's driver is packaged only for Linux.
export default defineConfig({
  test: {
    include: ['tests/webkit/*.check.ts'],
    testTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 100 } },
  },
});
