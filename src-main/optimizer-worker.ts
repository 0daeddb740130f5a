import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { optimizer } from './optimizer/optimizer.ts';

createBirpc(optimizer, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on('message', listener),
});
