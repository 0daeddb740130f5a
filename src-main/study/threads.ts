import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { workerPath } from '../paths.ts';
import { channelTo } from '../worker-channel.ts';
import type { MainThread, Runner, RunnerSetup } from './runner.ts';

/** Left alone, V8 lets each thread's short-lived garbage grow to over 100 MB. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

type RemoteRunner = BirpcReturn<Runner, MainThread>;

interface Thread {
  worker: Worker;
  runner: RemoteRunner;
  load: number;
}

/** Worker threads that each run several campaigns at once. One starts only when all the others are busy. */
export class Threads {
  readonly #threads: Thread[] = [];
  readonly #most: number;
  readonly #setup: RunnerSetup;
  readonly #main: MainThread;

  constructor(most: number, setup: RunnerSetup, main: MainThread) {
    this.#most = most;
    this.#setup = setup;
    this.#main = main;
  }

  #start(): Thread {
    const worker = new Worker(workerPath('study-worker'), {
      workerData: this.#setup,
      resourceLimits: LIMITS,
    });
    const runner = createBirpc<Runner, MainThread>(this.#main, channelTo(worker));
    // The others may be waiting for money that this one had set aside.
    worker.on('error', (error: Error) => {
      for (const each of this.#threads) each.runner.$close(error);
    });
    const thread = { worker, runner, load: 0 };
    this.#threads.push(thread);
    return thread;
  }

  async lend<Result>(work: (runner: RemoteRunner) => Promise<Result>): Promise<Result> {
    const [idlest] = this.#threads.toSorted((one, other) => one.load - other.load);
    const thread =
      idlest && (idlest.load === 0 || this.#threads.length >= this.#most) ? idlest : this.#start();
    thread.load++;
    try {
      return await work(thread.runner);
    } finally {
      thread.load--;
    }
  }

  async stop(): Promise<void> {
    await Promise.allSettled(this.#threads.map(async ({ runner }) => runner.stop()));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#threads.map(async ({ runner }) => runner.close()));
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }
}
