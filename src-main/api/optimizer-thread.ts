import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { takeWhile } from 'es-toolkit';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import type { Optimizer, OptimizerPort } from '../optimizer/contract.ts';
import type { OptimizerWorker } from '../optimizer-worker.ts';
import { workerPath } from '../paths.ts';
import { channelTo } from '../worker-channel.ts';

/** Left alone, a search's short-lived garbage grows this heap by tens of megabytes, which it then keeps. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

interface Running {
  worker: Worker;
  remote: BirpcReturn<OptimizerWorker>;
  sent: Observation[];
}

/** The optimizer in a worker, so that its maths never stalls the API. It starts on first use. */
export class OptimizerThread {
  #running: Running | null = null;

  readonly port: OptimizerPort = new Proxy({} as OptimizerPort, {
    get: (_, name: keyof Optimizer) => this.#ask.bind(this, name),
  });

  /** Copying a long campaign across costs more than most answers, so only new observations are sent. */
  #ask(name: keyof Optimizer, known: Knowledge, ...rest: unknown[]): Promise<unknown> {
    this.#running ??= this.#start();
    const { remote, sent } = this.#running;
    const kept = takeWhile(known.observations, (each, place) => each === sent[place]).length;
    this.#running.sent = [...known.observations];
    return remote.ask(name, kept, { ...known, observations: known.observations.slice(kept) }, rest);
  }

  #start(): Running {
    const worker = new Worker(workerPath('optimizer-worker'), { resourceLimits });
    const remote = createBirpc<OptimizerWorker>({}, channelTo(worker));
    // It holds nothing that cannot be sent again, so after a crash the next call starts another.
    worker.on('error', (error: Error) => {
      this.#running = null;
      remote.$close(error);
    });
    return { worker, remote, sent: [] };
  }

  /** Loads the optimizer ahead of its first use. */
  prepare(): void {
    this.#running ??= this.#start();
  }

  /** Abandons any search that is under way. */
  async close(): Promise<void> {
    this.#running?.remote.$close();
    await this.#running?.worker.terminate();
  }
}
