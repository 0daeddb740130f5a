import { once } from 'es-toolkit';
import { bundledPath } from '../../paths.ts';
import type { Prior } from './contract.ts';
import { type Model, readModel } from './model.ts';
import { priorOf } from './prior.ts';

export const BUNDLED_MODEL: string = bundledPath('resources', 'prior');

/** The model that ships with the app, read on first use. */
export const bundledModel: () => Model = once(() => readModel(BUNDLED_MODEL));
export const bundledPrior: () => Required<Prior> = once(() => priorOf(bundledModel()));
