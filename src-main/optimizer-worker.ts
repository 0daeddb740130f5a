import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { optimizer } from './optimizer/optimizer.ts';
import { channelTo } from './worker-channel.ts';

createBirpc(optimizer, channelTo(parentPort));
