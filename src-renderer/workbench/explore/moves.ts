import type { Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import { type CurveTarget, dragSurface } from '../../../src-shared/problem/drag.ts';
import { type LeverName, readLevers } from '../../../src-shared/problem/levers.ts';
import { pull, setVariable } from '../../../src-shared/problem/pull.ts';
import type { Reshaped } from '../../../src-shared/problem/reshape.ts';

/** One control, and the value that it is asked to take. */
export type Move =
  | { kind: 'lever'; name: LeverName; value: number }
  | { kind: 'variable'; name: string; value: number }
  | ({ kind: 'surface' } & CurveTarget)
  | ({ kind: 'pressure'; point: number } & CurveTarget);

/** Moves of one control are all made from the same shape, so that going back restores it. They are undone as one. */
export function isSameControl(one: Move | null, other: Move): boolean {
  return JSON.stringify({ ...one, value: 0 }) === JSON.stringify({ ...other, value: 0 });
}

export function targetOf({ side, x, value }: CurveTarget): CurveTarget {
  return { side, x, value };
}

/** Null for a move of the pressures, which the engine makes, as it has the prior. */
export function applied(space: DesignSpace, base: Design, move: Move | null): Reshaped | null {
  switch (move?.kind) {
    case undefined:
      return { design: base, stoppedBy: null };
    case 'lever':
      return pull(space, base, move.name, move.value - readLevers(space, base)[move.name]);
    case 'variable':
      return setVariable(space, base, move.name, move.value);
    case 'surface':
      return dragSurface(space, base, targetOf(move));
    case 'pressure':
      return null;
  }
}
