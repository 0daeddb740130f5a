import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { createRunner, type MainThread, type Runner } from './study/runner.ts';
import { channelTo } from './worker-channel.ts';

const runner = createRunner(workerData, {
  connect: () => main.connect(),
  onWait: (wait) => main.onWait(wait),
  reserve: (quote) => main.reserve(quote),
  release: (dollars) => main.release(dollars),
  solve: (job) => main.solve(job),
  confirm: (job, first) => main.confirm(job, first),
});
const main: MainThread = createBirpc<MainThread, Runner>(runner, channelTo(parentPort));
