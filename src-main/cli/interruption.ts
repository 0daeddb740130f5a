/**
 * Aborts when the process is asked to end. Ctrl-C may arrive twice, from the terminal and again from
 * npm or the launcher, so only a signal that comes a while after the first cuts the shutdown short.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = Number.POSITIVE_INFINITY;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      if (performance.now() - firstAt > 1000) process.exit(130);
      firstAt = Math.min(firstAt, performance.now());
      controller.abort();
    });
  }
  return controller.signal;
}
