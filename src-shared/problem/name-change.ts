import { greatest, pairs } from 'd3-array';
import { SIDES } from '../airfoil/section.ts';
import { formatNumber, inSentence, withUnit } from '../format.ts';
import type { Shape } from '../measures/shape.ts';
import { solveQp } from '../numerics/qp.ts';
import { addScaled, dot } from '../numerics/vector.ts';
import type { Axis, Design, DesignSpace } from './design.ts';
import { LEVERS, type LeverName, leversOf, shapeOf } from './levers.ts';
import { addSquare, designAt, FIRM, linearize, mobilities, pointOf } from './wish.ts';

export interface Change {
  /** Of the lever or the variable. */
  name: string;
  /** Such as "more rear loading". */
  words: string;
  /** Such as "+0.12 % c". */
  figure: string;
  /** In its unit. */
  amount: number;
  /** In changes that a designer would just notice. */
  notches: number;
}

const MOST_NAMED = 2;
/** A second lever is named when it accounts for this share of the change of shape, in squares. */
const WORTH_NAMING = 0.1;
/** A second change of another kind is named when it is at least this share of the first. */
const COMPARABLE = 0.2;
const NOTCHES_IN_A_RANGE = 20;

function figureOf(amount: number, unit: string): string {
  return withUnit(`${amount > 0 ? '+' : '−'}${formatNumber(Math.abs(amount), 2)}`, unit);
}

function changeOfVariable({ name, label, unit, min, max }: Axis, amount: number): Change {
  return {
    name,
    words: `${amount > 0 ? 'greater' : 'smaller'} ${inSentence(label).replace(', ', ' at ')}`,
    figure: figureOf(amount, unit),
    amount,
    notches: (NOTCHES_IN_A_RANGE * Math.abs(amount)) / (max - min),
  };
}

function changeOfLever(name: LeverName, from: Shape, to: Shape): Change {
  const { read, unit, notch, words, wordsBelowZero = words } = LEVERS[name];
  const amount = read(to) - read(from);
  const [rise, fall] = read(to) + read(from) < 0 ? wordsBelowZero : words;
  const notches = Math.abs(amount) / notch;
  return { name, words: amount > 0 ? rise : fall, figure: figureOf(amount, unit), amount, notches };
}

/** The flow answers to a surface's slope more than to its height, so changes are compared by their rises. */
function risesBetween(from: Shape, to: Shape): Float64Array {
  const moved = SIDES.map((side) => addScaled(to.surfaces[side].slice(), -1, from.surfaces[side]));
  return Float64Array.from(moved.flatMap((heights) => pairs(heights, (before, after) => after - before)));
}

/** How the surfaces begin to move when a lever is pulled with no limit in the way. */
function modeOf(space: DesignSpace, point: Float64Array, shape: Shape, name: LeverName): Float64Array {
  const readings = [LEVERS[name].read, ...LEVERS[name].keeps(shape)];
  const read = (design: Design): number[] => {
    const moved = shapeOf(space, design);
    return readings.map((reading) => reading(moved));
  };
  const { gradients } = linearize(space, read, point);
  const hessian = space.stiffness.slice();
  const [own, ...kept] = mobilities(space, gradients);
  for (const [place, mobility] of kept.entries())
    if (mobility > 0) addSquare(hessian, FIRM / mobility ** 2, gradients[place + 1]);
  const gradient = gradients[0].map((slope) => -slope / own);
  const { step } = solveQp({ point, hessian, gradient, constraints: [] });
  return risesBetween(shape, shapeOf(space, designAt(space, addScaled(step, 1, point))));
}

/**
 * Levers overlap: a thicker section is fuller everywhere. So those named are the ones whose own changes of shape
 * add up most nearly to this one, by orthogonal matching pursuit.
 */
function changesOfShape(space: DesignSpace, from: Design, to: Design): Change[] {
  const [before, after] = [shapeOf(space, from), shapeOf(space, to)];
  const unexplained = risesBetween(before, after);
  const whole = dot(unexplained, unexplained);
  if (whole === 0) return [];
  const middle = addScaled(pointOf(space, from), 1, pointOf(space, to)).map((twice) => twice / 2);
  const halfway = shapeOf(space, designAt(space, middle));
  let candidates = leversOf(space)
    .filter((name) => [before, after].every(LEVERS[name].applies ?? (() => true)))
    .map((name) => ({
      change: changeOfLever(name, before, after),
      mode: modeOf(space, middle, halfway, name),
    }));

  const named: Change[] = [];
  const explainedBy = ({ mode }: { mode: Float64Array }): number =>
    dot(mode, unexplained) ** 2 / dot(mode, mode);
  while (named.length < MOST_NAMED) {
    const agreeing = candidates.filter(({ change, mode }) => change.amount * dot(mode, unexplained) > 0);
    const best = greatest(agreeing, explainedBy);
    if (!best || (named.length > 0 && explainedBy(best) < WORTH_NAMING * whole)) break;
    named.push(best.change);
    candidates = candidates.filter((candidate) => candidate !== best);
    for (const left of [unexplained, ...candidates.map(({ mode }) => mode)])
      addScaled(left, -dot(left, best.mode) / dot(best.mode, best.mode), best.mode);
  }
  return named;
}

/** The one or two largest changes, the larger first; none between equal designs. */
export function changesBetween(space: DesignSpace, from: Design, to: Design): Change[] {
  const ofShape = leversOf(space).length > 0 ? changesOfShape(space, from, to) : [];
  const ofVariables = space.designerAxes
    .filter(({ kind, name }) => kind === 'variable' && from[name] !== to[name])
    .map((axis) => changeOfVariable(axis, to[axis.name] - from[axis.name]))
    .sort((one, other) => other.notches - one.notches);
  const [shape = 0, variable = 0] = [ofShape[0]?.notches, ofVariables[0]?.notches];
  if (variable < COMPARABLE * shape || variable === 0) return ofShape;
  if (shape < COMPARABLE * variable) return ofVariables.slice(0, MOST_NAMED);
  return [ofShape[0], ofVariables[0]].sort((one, other) => other.notches - one.notches);
}

/** Such as "more rear loading (+0.12 % c), sharper nose (−0.05 % c)", or the same with no figures. */
export function inWords(changes: Change[], { figures = true } = {}): string {
  const phrases = changes.map(({ words, figure }) => (figures ? `${words} (${figure})` : words));
  return phrases.join(', ') || 'no change';
}

export function nameChange(space: DesignSpace, from: Design, to: Design): string {
  return inWords(changesBetween(space, from, to));
}
