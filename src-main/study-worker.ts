import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { createRunner, type Runner, type SharedSolver } from './study/runner.ts';
import { channelTo } from './worker-channel.ts';

const runner = createRunner(workerData, {
  solve: (design) => main.solve(design),
  confirm: (design, first) => main.confirm(design, first),
});
const main: SharedSolver = createBirpc<SharedSolver, Runner>(runner, channelTo(parentPort));
