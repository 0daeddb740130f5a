import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Optimizer, OptimizerPort } from '../optimizer/contract.ts';
import { workerPath } from '../paths.ts';
import { channelTo } from '../worker-channel.ts';

/** Left alone, a search's short-lived garbage grows this heap by tens of megabytes, which it then keeps. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** The optimizer in a worker, so that its maths never stalls the API. It starts on first use. */
export class OptimizerThread {
  #running: { worker: Worker; remote: BirpcReturn<Optimizer> } | null = null;

  readonly port: OptimizerPort = new Proxy({} as OptimizerPort, {
    get: (_, name: keyof Optimizer) => this.#start().remote[name],
  });

  #start(): { worker: Worker; remote: BirpcReturn<Optimizer> } {
    if (this.#running) return this.#running;
    const worker = new Worker(workerPath('optimizer-worker'), { resourceLimits });
    const remote = createBirpc<Optimizer>({}, channelTo(worker));
    // It holds no state, so after a crash the next call simply starts another.
    worker.on('error', (error: Error) => {
      this.#running = null;
      remote.$close(error);
    });
    this.#running = { worker, remote };
    return this.#running;
  }

  async close(): Promise<void> {
    await this.#running?.worker.terminate();
  }
}
