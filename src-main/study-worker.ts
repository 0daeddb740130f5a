import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { createRunner, type MainThread, type Runner } from './study/runner.ts';
import { channelTo } from './worker-channel.ts';

const runner = createRunner(workerData, {
  connect: () => main.connect(),
  solve: (design) => main.solve(design),
  confirm: (design, first) => main.confirm(design, first),
});
const main: MainThread = createBirpc<MainThread, Runner>(runner, channelTo(parentPort));
