import { once } from 'es-toolkit';
import { bundledPath } from '../../paths.ts';
import type { Prior } from './contract.ts';
import { readModel } from './model.ts';
import { priorOf } from './prior.ts';

export const BUNDLED_WEIGHTS: string = bundledPath('resources', 'prior', 'weights.json');

/** The prior that ships with the app, read on first use. */
export const bundledPrior: () => Prior = once(() => priorOf(readModel(BUNDLED_WEIGHTS)));
