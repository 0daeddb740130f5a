import { sum } from 'd3-array';
import { factorize } from './cholesky.ts';
import { type Box, type LinearConstraint, solveQp, stepped } from './qp.ts';
import { addScaled, diagonal, dot, norm, times } from './vector.ts';

/** The least of an objective, with each constraint at least 0. Gradients are asked for only where needed. */
export interface Program {
  objective(point: Float64Array): { value: number; gradient(): Float64Array };
  constraints?(point: Float64Array): { values: number[]; gradients(): Float64Array[] };
  /** An inequality unless this says otherwise. A `kinked` one is the worst of many, and cheap to read. */
  kindOf?(constraint: number): 'inequality' | 'equality' | 'kinked';
  box?: Box;
}

export interface Settings {
  /** Of the objective. */
  evaluations: number;
  /** The search ends when a step promises to gain less than this. */
  tolerance: number;
  /** A constraint that is broken by less than this counts as met. */
  allowance?: number;
  /** The first estimate of the Hessian, from the first gradient; the identity when absent. */
  hessian?(gradient: Float64Array): Float64Array;
  longestStep?: number;
}

export interface Minimum {
  point: Float64Array;
  value: number;
  /** How far each constraint is broken. Where they conflict, the sum is locally the least. */
  violations: number[];
  /** What the objective would gain for each unit that a constraint is relaxed. */
  multipliers: number[];
  /** The last estimate of the Lagrangian's, from which a like problem is solved much sooner. */
  hessian: Float64Array;
}

/** A constraint's tangent plane at a point. */
interface Tangent extends LinearConstraint {
  constraint: number;
  at: Float64Array;
}

const SUFFICIENT_DECREASE = 1e-4;
const BACKTRACK = 1 / 3;
const DAMPING = 0.2;
const CUTS = { rounds: 3, kept: 30 };
const UNCONSTRAINED = { values: [], gradients: () => [] };

/**
 * Sequential quadratic programming with damped BFGS and an l1 merit function (Nocedal and Wright, 2006,
 * algorithm 18.3), from any start. With no constraints it is plain BFGS.
 */
export function minimize(program: Program, start: Float64Array, settings: Settings): Minimum {
  const { box, constraints = () => UNCONSTRAINED, kindOf = () => 'inequality' } = program;
  const { evaluations, tolerance, allowance = 1e-8, longestStep = Infinity } = settings;
  const violationsOf = (values: number[]): number[] =>
    values.map((value, index) => Math.max(0, -value, kindOf(index) === 'equality' ? value : 0));
  const tangentsAt = (at: Float64Array, { values, gradients } = constraints(at)): Tangent[] =>
    gradients().map((gradient, constraint) => {
      const equality = kindOf(constraint) === 'equality';
      return { constraint, at, gradient, value: values[constraint], equality };
    });

  let point = stepped(start, start, 0, box);
  const first = program.objective(point);
  let [value, gradient, tangents] = [first.value, first.gradient(), tangentsAt(point)];
  let violations = violationsOf(tangents.map((tangent) => tangent.value));
  let [multipliers, penalties] = [violations.map(() => 0), violations.map(() => 0)];
  let cuts: Tangent[] = [];
  let hessian = settings.hessian?.(gradient) ?? diagonal(point.map(() => 1));

  const isKinked = ({ constraint }: Tangent): boolean => kindOf(constraint) === 'kinked';
  const seenFromHere = (cut: Tangent): Tangent => ({ ...cut, value: heightOf(cut, point), at: point });
  // A plane that passes below its constraint here would shut out points that meet it.
  const isValid = ({ constraint, value }: Tangent): boolean => value > tangents[constraint].value;

  function cutsAt(trial: Float64Array, expected: number[]): Tangent[] {
    if (!tangents.some(isKinked)) return [];
    const reading = constraints(trial);
    const isBroken = ({ constraint }: Tangent): boolean =>
      reading.values[constraint] < Math.min(0, expected[constraint]) - allowance;
    if (!tangents.filter(isKinked).some(isBroken)) return [];
    return tangentsAt(trial, reading).filter(isKinked).filter(isBroken);
  }

  /** A step that breaks a kinked constraint adds a cutting plane (Kelley, 1960), and is made again. */
  function plan(): { step: Float64Array; expected: number[] } {
    for (let round = 0; ; round++) {
      const planes = [...tangents, ...cuts.map(seenFromHere).filter(isValid)];
      const solved = solveQp({ point, hessian, gradient, constraints: planes, box });
      const expected = tangents.map(() => Infinity);
      multipliers = tangents.map(() => 0);
      for (const [index, { constraint, value, gradient }] of planes.entries()) {
        multipliers[constraint] += solved.multipliers[index];
        expected[constraint] = Math.min(expected[constraint], value + dot(gradient, solved.step));
      }
      const added = round < CUTS.rounds ? cutsAt(stepped(point, solved.step, 1, box), expected) : [];
      if (!added.map(seenFromHere).some(isValid)) return { step: solved.step, expected };
      cuts = [...added, ...cuts].slice(0, CUTS.kept);
    }
  }

  const penaltyOf = (broken: number[]): number => sum(broken, (amount, index) => amount * penalties[index]);
  for (let spent = 1; spent < evaluations && Number.isFinite(value + norm(gradient)); ) {
    const { step, expected } = plan();
    // Powell's (1978) rule, with a margin so that mending a constraint is a gain.
    penalties = multipliers.map((force, index) => Math.max(1.5 * Math.abs(force), penalties[index] / 2));
    const promise = penaltyOf(violations) - penaltyOf(violationsOf(expected)) - dot(gradient, step);
    const least = violations.some((amount) => amount > allowance) ? 0 : tolerance;

    let [share, moved] = [Math.min(1, longestStep / norm(step)), false];
    for (; !moved && spent < evaluations && share * promise > least; share *= BACKTRACK, spent++) {
      const trial = stepped(point, step, share, box);
      const [result, reading] = [program.objective(trial), constraints(trial)];
      const broken = violationsOf(reading.values);
      const gain = value - result.value + penaltyOf(violations) - penaltyOf(broken);
      moved = gain > SUFFICIENT_DECREASE * share * promise && !reading.values.some(Number.isNaN);
      if (!moved) continue;
      const before = { point, gradient, tangents };
      [point, value, violations] = [trial, result.value, broken];
      if (spent + 1 === evaluations) continue;
      [gradient, tangents] = [result.gradient(), tangentsAt(point, reading)];
      const change = addScaled(gradient.slice(), -1, before.gradient);
      for (const old of before.tangents.filter(({ constraint }) => multipliers[constraint] !== 0)) {
        // A kink's jump in gradient is no curvature: its other side is kept as a plane.
        const [force, now] = [multipliers[old.constraint], tangents[old.constraint]];
        if (isKinked(old)) cuts.unshift(old);
        else addScaled(addScaled(change, force, old.gradient), -force, now.gradient);
      }
      hessian = updated(hessian, addScaled(point.slice(), -1, before.point), change);
    }
    if (!moved) break;
  }
  return { point, value, violations, multipliers, hessian };
}

function heightOf({ value, gradient, at }: Tangent, point: Float64Array): number {
  return value + dot(gradient, point) - dot(gradient, at);
}

/** Powell's damped BFGS update (procedure 18.2), from a step and the change in the Lagrangian's gradient. */
function updated(hessian: Float64Array, step: Float64Array, change: Float64Array): Float64Array {
  const foreseen = times(hessian, step);
  const [assumed, found] = [dot(step, foreseen), dot(step, change)];
  const trust = found < DAMPING * assumed ? ((1 - DAMPING) * assumed) / (assumed - found) : 1;
  const damped = change.map((part, axis) => trust * part + (1 - trust) * foreseen[axis]);
  const [next, curvature] = [hessian.slice(), dot(step, damped)];
  for (const axis of step.keys()) {
    addScaled(next.subarray(axis * step.length), damped[axis] / curvature, damped);
    addScaled(next.subarray(axis * step.length), -foreseen[axis] / assumed, foreseen);
  }
  // Rounding can undo what damping guarantees.
  return factorize(next.slice(), step.length) ? next : hessian;
}
