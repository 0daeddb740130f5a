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

/** A command has no window to keep alive, so the optimizer gets a worker only where a time limit may cut it short. */
export async function withServices(work: Work, limitInSeconds?: number): Promise<void> {
  if (limitInSeconds === undefined) {
    const { optimizer } = await import('../optimizer/optimizer.ts');
    return lend({ optimizer }, work);
  }
  const timeLimit = new TimeLimit(1000 * limitInSeconds - millisecondsSinceLaunch() - EXIT_MILLISECONDS);
  const thread = new OptimizerThread();
  thread.prepare();
  timeLimit.signal.addEventListener('abort', () => void thread.close());
  try {
    await lend({ optimizer: thread.port, timeLimit }, work);
  } finally {
    await thread.close();
  }
}
