import { maxIndex } from 'd3-array';
import { solveQp, stepped } from '../../../src-shared/numerics/qp.ts';
import { addScaled, dot, scaled, times } from '../../../src-shared/numerics/vector.ts';
import { LEVERS, leversOf, readerOf } from '../../../src-shared/problem/levers.ts';
import { type Random, shuffled } from '../../../src-shared/random.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';
import { type LocalProblem, programOf } from './program.ts';

/** The limits may shorten a step by this factor. One that they shorten by more is blocked. */
const MOST_RESISTANCE = 12;
/** Pushes that are blocked, or that repeat another, still cost time. */
const TRIES_PER_STEP = 2;
/** The way back inside a curved limit is curved too, so it aims farther in by this share of the error. */
const OVERCORRECTION = 0.5;
/** A free angle or flap changes noticeably in this share of its range. */
const SETTING_NOTCH = 0.05;

interface Sidestepping {
  count: number;
  /** In the space's metric. */
  length: number;
  hessian: Float64Array;
  random: Random;
}

/** Of each lever, and of each free setting, in changes that a designer would just notice. */
function leverGradients({ designs, steps }: SearchSpace, x: DesignVector): Float64Array[] {
  const levers = leversOf(designs).map((name) => LEVERS[name]);
  const read = readerOf(
    designs,
    levers.map(({ read }) => read),
  );
  const settings = steps.flatMap((step, axis) =>
    axis < x.weightCount || step > 0
      ? []
      : new Float64Array(steps.length).fill(1 / SETTING_NOTCH, axis, axis + 1),
  );
  return [
    ...x
      .gradients(({ design }) => read(design))
      .map((gradient, at) => scaled(gradient, 1 / levers[at].notch)),
    ...settings,
  ];
}

/**
 * Designs beside an optimum, each pushed by one of a designer's levers while the rest of the shape gives way as
 * cheaply as the limits allow. They are what else an expert might choose, and where a search has most to learn
 * at the least cost. Each takes a few quadratic programs on the optimum's own gradients.
 */
export function sidesteps(problem: LocalProblem, from: DesignVector, options: Sidestepping): DesignVector[] {
  const { count, length, hessian, random } = options;
  const { space } = problem;
  const { program, settle } = programOf(problem, from);
  const { values, gradients } = program.constraints(from.unit);
  const planes = gradients().map((gradient, row) => ({ gradient, value: values[row] }));
  const gradient = program.objective(from.unit).gradient();
  const stepUnder = (force: Float64Array, constraints = planes): Float64Array =>
    solveQp({ point: from.unit, hessian, gradient: force, constraints, box: program.box }).step;
  const lengthOf = (step: Float64Array): number => Math.sqrt(dot(step, times(space.metric.matrix, step)));
  const rest = stepUnder(gradient);
  const firm = planes.length - (problem.limits?.(from).values.length ?? 0);

  function pushed(lever: Float64Array, way: number): Float64Array | null {
    const force = (way * length) / lengthOf(stepUnder(lever, []));
    if (!Number.isFinite(force)) return null;
    const under = (factor: number): Float64Array =>
      addScaled(stepUnder(addScaled(gradient.slice(), factor * force, lever)), -1, rest);
    const resistance = length / lengthOf(under(1));
    if (resistance > MOST_RESISTANCE) return null;
    const step = under(resistance);
    return scaled(step, Math.min(1, length / lengthOf(step)));
  }

  /** The limits are curved, so a step along them ends outside (Nocedal and Wright's second-order correction). */
  function corrected(step: Float64Array): Float64Array {
    const point = stepped(from.unit, step, 1, program.box);
    const there = program.constraints(point).values;
    // The geometric limits may have changed their patterns on the way, so theirs stay as they were.
    const constraints = planes.map(({ gradient, value }, row) => {
      const foreseen = value + dot(gradient, step);
      return {
        gradient,
        value: row < firm ? foreseen : there[row] - OVERCORRECTION * Math.abs(there[row] - foreseen),
      };
    });
    const back = solveQp({
      point,
      hessian,
      gradient: new Float64Array(point.length),
      constraints,
      box: program.box,
    }).step;
    return lengthOf(back) < length ? stepped(point, back, 1, program.box) : point;
  }

  const levers = leverGradients(space, from);
  const pushes = shuffled(
    levers.flatMap((lever) => [1, -1].map((way) => ({ lever, way }))),
    random,
  );
  // By the lever that moves most, which is what an option will be named for.
  const found = new Map<number, DesignVector>();
  for (const { lever, way } of pushes.slice(0, TRIES_PER_STEP * count)) {
    const step = found.size < count && pushed(lever, way);
    if (!step) continue;
    const kind = maxIndex(pushes, (other) => other.way * dot(other.lever, step));
    const x = found.has(kind) ? null : settle(corrected(step));
    if (x) found.set(kind, x);
  }
  return [...found.values()];
}
