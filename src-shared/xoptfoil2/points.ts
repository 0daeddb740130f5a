import { clamp, range } from 'es-toolkit';
import type { Objective } from '../measures/objectives.ts';
import { faultIf, type Path } from '../problem/fault.ts';
import type { ProblemInput } from '../problem/schema.ts';
import type { Job, OptimizationType } from './job.ts';
import { merged, type Translation } from './translation.ts';

type PointInput = ProblemInput['points'][number];

interface Target {
  measure: keyof NonNullable<PointInput['target']>;
  /** The side from which the target limits the measure, unless it is to be matched. */
  side: 'min' | 'max';
  /** The objective that leads the same way. Where there is one, a negative value is a factor on the seed's. */
  objective?: Objective;
}

/** `max-xtr` is the mean of two measures, so it takes two points. */
const GOALS: Record<OptimizationType, Objective[] | Target> = {
  'min-drag': ['min-drag'],
  'max-glide': ['max-lift-to-drag'],
  'min-sink': ['max-endurance'],
  'max-lift': ['max-lift'],
  'max-xtr': ['max-transitionTop', 'max-transitionBottom'],
  'target-drag': { measure: 'cd', side: 'max', objective: 'min-drag' },
  'target-glide': { measure: 'liftToDrag', side: 'min', objective: 'max-lift-to-drag' },
  'target-lift': { measure: 'resultingCl', side: 'min', objective: 'max-lift' },
  'target-moment': { measure: 'cm', side: 'min' },
  'target-cp-min': { measure: 'cpMin', side: 'min' },
};
const DEFAULT_NCRIT = -1;

const setting = (key: keyof Job['operating_conditions'], index: number): Path => [
  'operating_conditions',
  key,
  index,
];

function flapOf(
  { operating_conditions: conditions, constraints }: Job,
  index: number,
): Translation<Partial<PointInput>> {
  if (!conditions.use_flap) return { input: {} };
  const { min_flap_angle: min, max_flap_angle: max } = constraints;
  if (conditions.flap_optimize[index]) {
    return { input: { flap: { min, max } }, origins: { flap: ['constraints', 'min_flap_angle'] } };
  }
  const own = conditions.flap_angle[index] ?? undefined;
  const origin =
    own === undefined ? ['operating_conditions', 'flap_angle_default'] : setting('flap_angle', index);
  const angle = own ?? conditions.flap_angle_default;
  return {
    input: { flap: clamp(angle, min, max) },
    origins: { flap: origin },
    notHonoured: faultIf(
      angle < min || angle > max,
      origin,
      'As in Xoptfoil2, a flap angle is brought within min_flap_angle and max_flap_angle.',
    ),
  };
}

function flowOf(
  { operating_conditions: conditions, xfoil_run_options: xfoil }: Job,
  index: number,
): Translation<PointInput> {
  const given = conditions.op_mode[index] === 'spec-al' ? 'alpha' : 'cl';
  const ownRe = conditions.reynolds[index];
  const ownNcrit = conditions.ncrit_pt[index] ?? DEFAULT_NCRIT;
  return {
    input: {
      [given]: conditions.op_point[index] ?? 0,
      re: ownRe ?? conditions.re_default,
      reScaling: conditions.re_default_as_resqrtcl && !ownRe ? 'sqrt-cl' : 'fixed',
      mach: conditions.mach[index] ?? conditions.mach_default,
      ncrit: ownNcrit === DEFAULT_NCRIT ? xfoil.ncrit : ownNcrit,
      tripTop: xfoil.xtript,
      tripBottom: xfoil.xtripb,
    },
    origins: { [given]: setting('op_point', index), ncrit: setting('ncrit_pt', index) },
  };
}

function targetOf(
  { operating_conditions: conditions }: Job,
  index: number,
  { measure, side, objective }: Target,
): Translation<Partial<PointInput>> {
  const origin = setting('target_value', index);
  const value = conditions.target_value[index] ?? undefined;
  if (value === undefined) {
    const message = 'is missing. Give a number, or an optimization_type that is no target';
    return { input: {}, faults: [{ path: origin, message }] };
  }
  const isFactor = objective !== undefined && value < 0;
  const wanted = isFactor ? 'baseline' : value;
  const target = {
    [measure]: conditions.allow_improved_target ? { [side]: wanted } : { min: wanted, max: wanted },
  };
  if (!isFactor || value === -1) return { input: { target }, origins: { target: origin } };
  const asksForBetter = side === 'min' ? -value > 1 : -value < 1;
  const instead = asksForBetter
    ? 'The point is made as good as can be.'
    : "The point is held to the seed's value.";
  return {
    input: asksForBetter ? { objective } : { target },
    notHonoured: [{ path: origin, message: `No factor on the seed's value but 1 can be stated. ${instead}` }],
  };
}

function goalsOf(job: Job, index: number): Translation<Partial<PointInput>>[] {
  const { optimization_type, weighting, op_mode } = job.operating_conditions;
  const type = optimization_type[index] ?? 'target-drag';
  const goal = GOALS[type];
  const goals = Array.isArray(goal)
    ? goal.map((objective) => ({ input: { objective } }))
    : [targetOf(job, index, goal)];
  const origin = setting('optimization_type', index);
  const shared = {
    input: { weight: Math.abs(weighting[index] ?? 1) / goals.length },
    origins: { weight: setting('weighting', index), objective: origin },
    faults: faultIf(
      type.endsWith('-lift') && op_mode[index] !== 'spec-al',
      origin,
      `${type} needs op_mode 'spec-al', as 'spec-cl' fixes the lift`,
    ),
  };
  return goals.map((part) => merged([shared, part]));
}

export function translatePoints(job: Job): Translation<Partial<PointInput>>[] {
  return range(job.operating_conditions.noppoint).flatMap((index) =>
    goalsOf(job, index).map((goal) => merged([flowOf(job, index), flapOf(job, index), goal])),
  );
}
