import { lookedUp } from '../support/engine.ts';

export const manual = {
  ...lookedUp({ initial: 3, iterations: 2 }),
  evaluator: 'manual',
  points: [{ alpha: 5, re: 1e6, ncrit: 5 }],
};
export const reading = (cd, status = 'confirmed', alpha = 5) => [{ status, alpha, cl: 1, cd, cm: -0.1 }];
export const objectives = (state) => state.observations.map(({ outcome }) => outcome.objective);
