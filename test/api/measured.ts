import { lookedUp } from '../support/engine.ts';

export const manual = { ...lookedUp({ initial: 3, iterations: 2 }), evaluator: 'manual' };
export const reading = (cd, status = 'confirmed') => [{ status, alpha: 5, cl: 1, cd, cm: -0.1 }];
export const objectives = (state) => state.observations.map(({ outcome }) => outcome.objective);
