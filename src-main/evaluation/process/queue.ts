import type PQueue from 'p-queue';

/** A stop drops a task that is waiting at once, but waits for one that has started to clear up. */
export async function runInQueue<Result>(
  queue: PQueue,
  signal: AbortSignal,
  task: () => Promise<Result>,
): Promise<Result> {
  let running: Promise<Result> | undefined;
  const start = (): Promise<Result> => {
    running = task();
    return running;
  };
  try {
    return await queue.add(start, { signal });
  } finally {
    await Promise.allSettled([running]);
  }
}
