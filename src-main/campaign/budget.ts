import { sum } from 'es-toolkit';
import type { Budget } from '../advisor/contract.ts';

/**
 * Keeps all calls together within what is `left`. One that does not fit beside those under way waits
 * for them, as they mostly cost far less than they might. Alone, it makes do with what remains.
 */
export function budgetWithin(left: () => number, refusal: (needed: number) => Error): Budget {
  const reserved: number[] = [];
  let released = Promise.withResolvers<void>();
  return {
    async reserve({ least, most }) {
      while (reserved.length > 0 && sum(reserved) + most > left()) await released.promise;
      const dollars = Math.min(most, left());
      if (dollars < least) throw refusal(least);
      reserved.push(dollars);
      return dollars;
    },
    release(dollars) {
      reserved.splice(reserved.indexOf(dollars), 1);
      released.resolve();
      released = Promise.withResolvers();
    },
  };
}
