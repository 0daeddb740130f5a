import { UserError } from '../errors.ts';
import { formatList } from '../format.ts';
import type { Design, DesignSpace } from './design.ts';
import { holdsOf, LEVERS, type LeverName, leversOf, readerOf, shapeOf } from './levers.ts';
import { advance, type Reshaped, reshape } from './reshape.ts';
import { FIRMNESS } from './wish.ts';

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
  const { read, applies = () => true } = LEVERS[name];
  const start = space.repair(design) ?? design;
  const [before, shape] = [read(shapeOf(space, design)), shapeOf(space, start)];
  if (!applies(shape)) return { design: start, amount: 0, stoppedBy: 'A mean line with no camber' };
  const goals = [
    { read, change: before + amount - read(shape), firmness: FIRMNESS.kept },
    ...holdsOf(LEVERS[name], shape).map((hold) => ({ ...hold, change: 0 })),
  ];
  const readings = goals.map((goal) => goal.read);
  const reshaped = reshape(space, start, { read: readerOf(space, readings), goals });
  return { ...reshaped, amount: read(shapeOf(space, reshaped.design)) - before };
}

/** Moves one variable alone, of any family or operating point, as far as the geometric limits allow. */
export function setVariable(space: DesignSpace, design: Design, name: string, value: number): Reshaped {
  const start = space.repair(design) ?? design;
  return advance(space, start, space.snap({ ...start, [name]: value }));
}
