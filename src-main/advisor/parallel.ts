import PQueue from 'p-queue';

const MAX_CONCURRENT_CALLS = 8;

export type Schedule = <Result>(call: () => Promise<Result>) => Promise<Result>;

/**
 * Runs the calls that `work` schedules, a few at a time. After a failure no further call starts, but
 * those under way are paid for, so they finish and are kept before the first failure is thrown.
 */
export async function inParallel<Result>(work: (schedule: Schedule) => Promise<Result>): Promise<Result> {
  const queue = new PQueue({ concurrency: MAX_CONCURRENT_CALLS });
  const failure = new AbortController();
  const schedule: Schedule = (call) =>
    queue.add(async () => {
      failure.signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        failure.abort(error);
        throw error;
      }
    });
  try {
    return await work(schedule);
  } finally {
    await queue.onIdle();
  }
}
