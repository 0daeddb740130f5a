import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Knowledge, Observation } from '../src-shared/campaign/observation.ts';
import type { Optimizer } from './optimizer/contract.ts';
import { optimizer } from './optimizer/optimizer.ts';
import { channelTo } from './worker-channel.ts';

let observations: Observation[] = [];

/** The observations of `known` follow the first `kept` of the last call's, which are not sent again. */
function ask(name: keyof Optimizer, kept: number, known: Knowledge, rest: unknown[]): unknown {
  if (kept < observations.length || known.observations.length > 0)
    observations = [...observations.slice(0, kept), ...known.observations];
  return Reflect.apply(optimizer[name], optimizer, [{ ...known, observations }, ...rest]);
}

export type OptimizerWorker = { ask: typeof ask };

createBirpc({ ask }, channelTo(parentPort));
