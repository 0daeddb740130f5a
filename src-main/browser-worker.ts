import { workerData } from 'node:worker_threads';
import open from 'open';

await open(workerData);
