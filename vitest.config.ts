import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The default leaves one core to the runner, which mostly waits.
    maxWorkers: '100%',
    // Worker threads inherit these flags and load .ts files; Node does that unasked only from 22.18.
    execArgv: ['--experimental-strip-types', '--disable-warning=ExperimentalWarning'],
    // The stand-ins are on loopback, where a machine's own proxy cannot reach.
    env: { no_proxy: '127.0.0.1' },
    // Generous, so that a busy machine slows the tests down without failing them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
