import { UserError } from '../errors.ts';
import { formatList } from '../format.ts';
import type { Design, DesignSpace } from './design.ts';
import { LEVERS, type LeverName, leversOf, shapeOf } from './levers.ts';
import { type Reshaped, reshape } from './reshape.ts';
import { FIRM } from './wish.ts';

export interface Pulled extends Reshaped {
  /** How far the lever moved, in its unit. */
  amount: number;
}

/** Moves one lever by `amount` of its unit, or as far as the geometric limits allow. */
export function pull(space: DesignSpace, design: Design, name: LeverName, amount: number): Pulled {
  const offered = leversOf(space);
  if (!offered.includes(name)) {
    const choice = offered.length > 0 ? `It has ${formatList(offered)}.` : 'Only a free form has levers.';
    throw new UserError(`This shape has no lever "${name}". ${choice}`);
  }
  if (!Number.isFinite(amount)) throw new UserError(`A lever cannot be moved by ${amount}.`);
  const { read, keeps, applies = () => true } = LEVERS[name];
  const start = space.repair(design) ?? design;
  const [before, shape] = [read(shapeOf(space, design)), shapeOf(space, start)];
  if (!applies(shape)) return { design: start, amount: 0, stoppedBy: 'A mean line with no camber' };
  const readings = [read, ...keeps(shape)];
  const reshaped = reshape(space, start, {
    read(trial) {
      const moved = shapeOf(space, trial);
      return readings.map((reading) => reading(moved));
    },
    goals: readings.map((_, place) => ({
      change: place === 0 ? before + amount - read(shape) : 0,
      firmness: FIRM,
    })),
  });
  return { ...reshaped, amount: read(shapeOf(space, reshaped.design)) - before };
}
