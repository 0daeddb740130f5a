import type { Method } from '../../src-shared/campaign/method.ts';

/** The benchmark starts at random, as in the paper: the prior's starts would leave nothing to review. */
export function exampleMethod(id: string): Pick<Method, 'init'> {
  return { init: id === 'paper-benchmark' ? 'random' : 'auto' };
}
