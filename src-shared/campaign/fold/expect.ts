import { UserError } from '../../errors.ts';

export function expect(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new UserError(`The campaign's log is damaged: ${fault}.`);
}
