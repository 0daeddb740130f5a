import { mapValues, pickBy, range } from 'es-toolkit';
import { curvatureCounts } from '../airfoil/bending.ts';
import { measureShape } from '../airfoil/features.ts';
import type { NamedSection } from '../airfoil/section.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { faultIf, type Path } from '../problem/fault.ts';
import type { ProblemInput } from '../problem/schema.ts';
import type { Job } from './job.ts';
import { merged, type Translation } from './translation.ts';

type Constraints = NonNullable<ProblemInput['constraints']>;

import { NO_MATCHING } from './unused-settings.ts';

const isGiven = (value: unknown): boolean => value !== undefined;

export function translateShape(job: Job, seed: NamedSection): Translation<ProblemInput['shape']> {
  const { use_flap, x_flap, y_flap, y_flap_spec } = job.operating_conditions;
  return {
    input: {
      family: 'cst',
      baseline: seed,
      symmetric: job.constraints.symmetrical || undefined,
      flap: use_flap ? { hinge: x_flap } : undefined,
    },
    origins: {
      baseline: ['optimization_options', 'airfoil_file'],
      symmetric: ['constraints', 'symmetrical'],
      flap: ['operating_conditions', 'x_flap'],
    },
    notHonoured: faultIf(
      use_flap && !(y_flap === 0.5 && y_flap_spec === 'y/t'),
      ['operating_conditions', 'y_flap'],
      'The hinge lies midway between the surfaces.',
    ),
  };
}

function translateLimits({ constraints }: Job): Translation<Constraints> {
  const sides = (min?: number, max?: number): object | undefined =>
    isGiven(min ?? max) ? pickBy({ min, max }, isGiven) : undefined;
  const local = constraints.min_thickness_at_x;
  const limits = {
    thickness: sides(constraints.min_thickness, constraints.max_thickness),
    camber: sides(constraints.min_camber, constraints.max_camber),
    trailingEdgeAngle: sides(constraints.min_te_angle),
    thicknessAt: local && [{ x: local[0], min: local[1] }],
  };
  const keys = {
    'thickness.max': 'max_thickness',
    thickness: 'min_thickness',
    'camber.max': 'max_camber',
    camber: 'min_camber',
    trailingEdgeAngle: 'min_te_angle',
    thicknessAt: 'min_thickness_at_x',
  };
  return {
    input: constraints.check_geometry ? pickBy(limits, isGiven) : {},
    origins: mapValues(keys, (key) => ['constraints', key]),
  };
}

/** A geometry target costs no solve, so it is met exactly instead of being weighed. */
function translateTarget(job: Job, seed: NamedSection, index: number): Translation<Constraints> {
  const { geometry_targets: targets, constraints } = job;
  const own = (key: string): Path => ['geometry_targets', key, index];
  const type = targets.target_type[index];
  const stated = targets.target_value[index] ?? targets.target_geo[index] ?? undefined;
  const weight = targets.weighting[index] ?? targets.weighting_geo[index] ?? 1;
  if (weight === 0) return { input: {} };
  if (type === 'match-foil')
    return { input: {}, notHonoured: [{ path: own('target_type'), message: NO_MATCHING }] };
  if (!type || stated === undefined) {
    const [key, allowed] = type
      ? ['target_value', 'a fraction of the chord']
      : ['target_type', 'thickness or camber'];
    return { input: {}, faults: [{ path: own(key), message: `is missing. Give ${allowed}` }] };
  }
  const wanted = stated < 0 ? -stated * measureShape(surfacesOf(seed.section))[type] : stated;
  const [min = wanted, max = wanted] = constraints.check_geometry
    ? [constraints[`min_${type}`], constraints[`max_${type}`]]
    : [];
  const value = wanted < min ? min : Math.min(wanted, max);
  return {
    input: { [type]: value },
    origins: { [type]: own('target_value') },
    notHonoured: [
      ...faultIf(
        value !== wanted,
        own('target_value'),
        `The target lies beyond the limits on ${type}, so the nearer limit is met.`,
      ),
      ...faultIf(weight !== 1, own('weighting'), 'A geometry target is met exactly, so it needs no weight.'),
    ],
  };
}

/** With `auto_curvature`, Xoptfoil2 allows the reversals of its smoothed seed, and a smooth surface has one at most. */
function translateCurvature({ curvature }: Job, seed: NamedSection): Translation<Constraints> {
  const stated = { upper: curvature.max_curv_reverse_top, lower: curvature.max_curv_reverse_bot };
  const ofSeed = curvature.auto_curvature ? curvatureCounts(seed.section).reversals : { upper: 0, lower: 0 };
  const reversals = mapValues(stated, (count = 0, side) => Math.max(count, Math.min(1, ofSeed[side])));
  const ripples = curvature.check_curvature_bumps ? { upper: 0, lower: 0 } : undefined;
  const raised = (side: 'upper' | 'lower', key: string) =>
    faultIf(
      curvature.check_curvature && reversals[side] > (stated[side] ?? reversals[side]),
      ['curvature', key],
      'As in Xoptfoil2, auto_curvature lets a surface reverse where the seed does.',
    );
  return {
    input: curvature.check_curvature ? { reversals, ripples } : {},
    origins: { reversals: ['curvature'], ripples: ['curvature'] },
    notHonoured: [...raised('upper', 'max_curv_reverse_top'), ...raised('lower', 'max_curv_reverse_bot')],
  };
}

export function translateConstraints(job: Job, seed: NamedSection): Translation<Constraints> {
  return merged([
    translateLimits(job),
    ...range(job.geometry_targets.ngeo_targets).map((index) => translateTarget(job, seed, index)),
    translateCurvature(job, seed),
  ]);
}
