import { OptimizerThread } from '../api/optimizer-thread.ts';
import { type ServiceOptions, Services } from '../api/services.ts';
import { TimeLimit } from '../campaign/time-limit.ts';

type Work = (services: Services) => void | Promise<void>;

/** Kept back from a time limit, to clear up, save and exit. */
const EXIT_MILLISECONDS = 120;

async function lend(options: ServiceOptions, work: Work): Promise<void> {
  const services = new Services(options);
  try {
    await work(services);
  } finally {
    await services.close();
  }
}

/** The launcher may have started this process from an older Node. */
function millisecondsSinceLaunch(): number {
  return Date.now() - (Number(process.env.FOILWRIGHT_LAUNCHED_AT) || performance.timeOrigin);
}

/** A command has no window to keep alive, so it calls the optimizer directly. */
export async function withServices(work: Work): Promise<void> {
  const { optimizer } = await import('../optimizer/optimizer.ts');
  return lend({ optimizer }, work);
}

/** For a run of the loop. With the optimizer in a worker, XFOIL is fed during a search, and a time limit can cut one short. */
export async function withServicesToRun(work: Work, limitInSeconds?: number): Promise<void> {
  const thread = new OptimizerThread();
  thread.prepare();
  const timeLimit =
    limitInSeconds === undefined
      ? undefined
      : new TimeLimit(1000 * limitInSeconds - millisecondsSinceLaunch() - EXIT_MILLISECONDS);
  timeLimit?.signal.addEventListener('abort', () => void thread.close());
  try {
    await lend({ optimizer: thread.port, timeLimit }, work);
  } finally {
    await thread.close();
  }
}
