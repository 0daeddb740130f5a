import { greatest } from 'd3-array';
import { uniq } from 'es-toolkit';
import { SIDES, STATION_COUNT } from '../airfoil/section.ts';
import { formatNumber, inSentence, withUnit } from '../format.ts';
import type { Shape } from '../measures/shape.ts';
import { factorize, solveLower, solveUpper } from '../numerics/cholesky.ts';
import { addScaled, dot } from '../numerics/vector.ts';
import type { Axis, Design, DesignSpace } from './design.ts';
import { holdsOf, LEVERS, type LeverName, leversOf, readerOf, shapeOf } from './levers.ts';
import { addSquare, designAt, linearize, midway, pointOf, scalesOf } from './wish.ts';

export interface Phrase {
  /** Such as "more rear loading". */
  words: string;
  /** Such as "+0.12 % c". */
  figure: string;
}

export interface Change extends Phrase {
  /** Of the lever or the variable. */
  name: string;
  /** In its unit. */
  amount: number;
  /** In changes that a designer would just notice. */
  notches: number;
}

const PANELS = STATION_COUNT - 1;
const MOST_NAMED = 2;
/** A second lever is named when it accounts for this share of the change of shape, in squares. */
const WORTH_NAMING = 0.1;
/** And when it has itself moved by this share of the first. */
const NOTICEABLE = 0.15;
/** A second change of another kind is named when it is at least this share of the first. */
const COMPARABLE = 0.2;
const NOTCHES_IN_A_RANGE = 20;

function figureOf(amount: number, unit: string): string {
  return withUnit(`${amount > 0 ? '+' : '−'}${formatNumber(Math.abs(amount), 2)}`, unit);
}

export function changeOfVariable({ name, label, unit, min, max }: Axis, amount: number): Change {
  return {
    name,
    words: `${amount > 0 ? 'greater' : 'smaller'} ${inSentence(label).replace(', ', ' at ')}`,
    figure: figureOf(amount, unit),
    amount,
    notches: (NOTCHES_IN_A_RANGE * Math.abs(amount)) / (max - min),
  };
}

/** A move of a lever that stands at `value`. Its figure is of the thing named, so more reflex has a plus. */
export function leverPhrase(name: LeverName, value: number, amount: number): Phrase {
  const { unit, words, wordsBelowZero } = LEVERS[name];
  const mirrored = value < 0 && wordsBelowZero;
  const [rise, fall] = mirrored || words;
  return { words: amount > 0 ? rise : fall, figure: figureOf(mirrored ? -amount : amount, unit) };
}

function changeOfLever(name: LeverName, from: Shape, to: Shape): Change {
  const { read, notch } = LEVERS[name];
  const amount = read(to) - read(from);
  const phrase = leverPhrase(name, (read(to) + read(from)) / 2, amount);
  return { name, ...phrase, amount, notches: Math.abs(amount) / notch };
}

/** The flow answers to a surface's slope more than to its height, so changes are compared by their rises. */
function risesBetween(from: Shape, to: Shape): Float64Array {
  const rises = new Float64Array(SIDES.length * PANELS);
  for (const [place, side] of SIDES.entries()) {
    const moved = addScaled(to.surfaces[side].slice(), -1, from.surfaces[side]);
    for (let i = 0; i < PANELS; i++) rises[place * PANELS + i] = moved[i + 1] - moved[i];
  }
  return rises;
}

/** How the surfaces begin to move when each of these levers is pulled with no limit in the way. */
function modesOf(space: DesignSpace, design: Design, names: LeverName[]): Float64Array[] {
  const [point, shape] = [pointOf(space, design), shapeOf(space, design)];
  const holds = names.map((name) => holdsOf(LEVERS[name], shape));
  const readings = uniq([...names.map((name) => LEVERS[name]), ...holds.flat()].map(({ read }) => read));
  const { gradients } = linearize(space, { read: readerOf(space, readings) }, point);
  const scales = scalesOf(space, gradients);
  const rows = gradients.map((gradient, row) => gradient.map((slope) => slope * scales[row]));
  return names.map((name, lever) => {
    const hessian = space.stiffness.slice();
    for (const { read, firmness } of holds[lever]) addSquare(hessian, firmness, rows[readings.indexOf(read)]);
    const step = rows[readings.indexOf(LEVERS[name].read)].slice();
    factorize(hessian, step.length);
    solveLower(hessian, step);
    solveUpper(hessian, step);
    return risesBetween(shape, shapeOf(space, designAt(space, addScaled(step, 1, point))));
  });
}

/**
 * Levers overlap: a thicker section is fuller everywhere. So those named are the ones whose own changes of shape
 * add up most nearly to this one, by orthogonal matching pursuit.
 */
function changesOfShape(space: DesignSpace, from: Design, to: Design, pulled?: string): Change[] {
  const [before, after] = [shapeOf(space, from), shapeOf(space, to)];
  const unexplained = risesBetween(before, after);
  const whole = dot(unexplained, unexplained);
  if (whole === 0) return [];
  const names = leversOf(space).filter((name) => [before, after].every(LEVERS[name].applies ?? (() => true)));
  const modes = modesOf(space, midway(space, from, to), names);
  let candidates = names.map((name, lever) => ({
    change: changeOfLever(name, before, after),
    mode: modes[lever],
  }));

  const named: Change[] = [];
  const explainedBy = ({ mode }: { mode: Float64Array }): number =>
    dot(mode, unexplained) ** 2 / dot(mode, mode);
  while (named.length < MOST_NAMED) {
    const least = NOTICEABLE * (named.at(0)?.notches ?? 0);
    const agreeing = candidates.filter(
      ({ change, mode }) => change.amount * dot(mode, unexplained) > 0 && change.notches >= least,
    );
    const best = candidates.find(({ change }) => change.name === pulled) ?? greatest(agreeing, explainedBy);
    if (!best || (named.length > 0 && explainedBy(best) < WORTH_NAMING * whole)) break;
    named.push(best.change);
    candidates = candidates.filter((candidate) => candidate !== best);
    for (const left of [unexplained, ...candidates.map(({ mode }) => mode)])
      addScaled(left, -dot(left, best.mode) / dot(best.mode, best.mode), best.mode);
  }
  return named;
}

function largestChanges(space: DesignSpace, from: Design, to: Design, pulled?: string): Change[] {
  const ofShape = leversOf(space).length > 0 ? changesOfShape(space, from, to, pulled) : [];
  const ofVariables = space.designerAxes
    .filter(({ kind, name }) => kind === 'variable' && from[name] !== to[name])
    .map((axis) => changeOfVariable(axis, to[axis.name] - from[axis.name]))
    .sort((one, other) => other.notches - one.notches);
  const [shape = 0, variable = 0] = [ofShape[0]?.notches, ofVariables[0]?.notches];
  if (variable < COMPARABLE * shape || variable === 0) return ofShape;
  if (shape < COMPARABLE * variable) return ofVariables.slice(0, MOST_NAMED);
  return [ofShape[0], ofVariables[0]].sort((one, other) => other.notches - one.notches);
}

/** Lists name the same designs again at every redraw, and a name takes a few milliseconds. */
const lastNamed = new WeakMap<Design, { asked: unknown[]; changes: Change[] }>();

/** The one or two largest changes, the larger first; none between equal designs. A lever that is known to be `pulled` leads. */
export function changesBetween(space: DesignSpace, from: Design, to: Design, pulled?: string): Change[] {
  const [asked, known] = [[space, from, pulled], lastNamed.get(to)];
  if (known?.asked.every((each, place) => each === asked[place])) return known.changes;
  const changes = largestChanges(space, from, to, pulled);
  lastNamed.set(to, { asked, changes });
  return changes;
}

/** Such as "more rear loading (+0.12 % c), sharper nose (−0.05 % c)", or the same with no figures. */
export function inWords(changes: Phrase[], { figures = true } = {}): string {
  const phrases = changes.map(({ words, figure }) => (figures ? `${words} (${figure})` : words));
  return phrases.join(', ') || 'no change';
}

export function nameChange(space: DesignSpace, from: Design, to: Design): string {
  return inWords(changesBetween(space, from, to));
}
