import { solveQp, stepped } from '../../../src-shared/numerics/qp.ts';
import { addScaled, dot, times } from '../../../src-shared/numerics/vector.ts';
import { type Random, shuffled } from '../../../src-shared/random.ts';
import type { DesignVector } from '../design-vector.ts';
import { type LocalProblem, programOf } from './program.ts';

/** The limits may shorten a step by this factor. One that they shorten by more is blocked. */
const MOST_RESISTANCE = 12;

interface Sidestepping {
  count: number;
  /** In the space's metric. */
  length: number;
  hessian: Float64Array;
  random: Random;
}

/**
 * Designs beside an optimum, each pushed along one of a designer's axes while the rest of the shape gives way as
 * cheaply as the limits allow. They are what else an expert might choose, and where a search has most to learn
 * at the least cost. Each takes two quadratic programs and no prediction.
 */
export function sidesteps(problem: LocalProblem, from: DesignVector, options: Sidestepping): DesignVector[] {
  const { count, length, hessian, random } = options;
  const { space } = problem;
  const { program, settle } = programOf(problem, from);
  const { values, gradients } = program.constraints(from.unit);
  const constraints = gradients().map((gradient, row) => ({ gradient, value: Math.max(0, values[row]) }));
  const gradient = program.objective(from.unit).gradient();
  const stepUnder = (force: Float64Array, bounded = true): Float64Array =>
    solveQp({
      point: from.unit,
      hessian,
      gradient: force,
      constraints: bounded ? constraints : [],
      box: program.box,
    }).step;
  const lengthOf = (step: Float64Array): number => Math.sqrt(dot(step, times(space.metric.matrix, step)));

  const rest = stepUnder(gradient);
  const axes = from.gradients(({ measures }) => space.designs.designerAxes.map(({ name }) => measures[name]));
  const pushes = shuffled(
    axes.flatMap((axis) => [1, -1].map((way) => ({ axis, way }))),
    random,
  );
  const found: DesignVector[] = [];
  for (const { axis, way } of pushes) {
    if (found.length >= count) break;
    const force = (way * length) / lengthOf(stepUnder(axis, false));
    if (!Number.isFinite(force)) continue;
    const pushed = (factor: number): Float64Array =>
      addScaled(stepUnder(addScaled(gradient.slice(), factor * force, axis)), -1, rest);
    const resistance = length / lengthOf(pushed(1));
    if (resistance > MOST_RESISTANCE) continue;
    const step = pushed(resistance);
    const x = settle(stepped(from.unit, step, Math.min(1, length / lengthOf(step)), program.box));
    if (x) found.push(x);
  }
  return found;
}
