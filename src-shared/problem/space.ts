import { once } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { deflectFlap } from '../airfoil/flap.ts';
import type { Section } from '../airfoil/section.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import type { Condition, FlowCase } from '../flow.ts';
import type { Axis, Baseline, Design, DesignSpace, Margin } from './design.ts';
import { familyOf } from './families.ts';
import { baselineSection, type Family, type ShapeSpec, uncoupled, type Values } from './family.ts';
import { featureAxes } from './feature-axes.ts';
import { geometricLimits } from './geometric-limits.ts';
import { levelCount, ROUNDING, snapperOf } from './grid.ts';
import { constraintsOf } from './limits.ts';
import { outputsRead } from './needs.ts';
import { operatingPoints } from './operating-points.ts';
import { perProblem } from './per-problem.ts';
import { repairerOf } from './repair.ts';
import { roughnessOf } from './roughness.ts';
import type { Problem } from './schema.ts';

function baselineOf({ baseline }: ShapeSpec, design: Design): Baseline | null {
  if (baseline === undefined) return null;
  const { name, section } = baselineSection(baseline);
  return { name, section, surfaces: surfacesOf(section), design };
}

/** How a value misses the nearest one that its variable takes, if it does. */
function overrun({ label, unit, min, max }: Axis, value: number, nearest: number): Margin | null {
  const slack = -Math.abs(value - nearest) / (max - min);
  if (slack >= -ROUNDING.least) return null;
  const where = value < min || value > max ? 'within its bounds' : 'on its steps';
  return {
    label: `${label}, ${where}`,
    unit,
    value,
    side: value > nearest ? 'max' : 'min',
    bound: nearest,
    slack,
  };
}

/** The family's own, while each free angle moves alone. */
function stiffnessOf({ variables: { length }, stiffness }: Family, variables: Axis[]): Float64Array {
  const whole = uncoupled(variables);
  for (let row = 0; row < length; row++)
    whole.set(stiffness.subarray(row * length, (row + 1) * length), row * variables.length);
  return whole;
}

function buildSpace(problem: Problem): DesignSpace {
  const family = familyOf(problem);
  const points = operatingPoints(problem);
  const limits = geometricLimits(constraintsOf(problem), family);
  const features = featureAxes(family, constraintsOf(problem));
  const repair = once(() => repairerOf(family, limits));
  const variables = [...family.variables, ...points.variables];
  const roughness = roughnessOf(family, variables.length);
  const names = variables.map(({ name }) => name);
  const snappers = variables.map(snapperOf);

  // The family reads a design through this one buffer, which holds until the next call.
  const scratch = new Float64Array(family.variables.length);
  const valuesOf = (design: Design): Values => {
    for (let i = 0; i < scratch.length; i++) scratch[i] = design[names[i]];
    return scratch;
  };
  const withShape = (design: Design, values: Values): Design => ({
    ...design,
    ...Object.fromEntries(family.variables.map(({ name }, i) => [name, values[i]])),
  });
  const home = { ...withShape({}, family.home), ...points.neutral };

  const snap = (design: Design): Design => {
    const snapped = { ...home };
    for (let i = 0; i < names.length; i++) {
      const value = design[names[i]];
      if (value !== undefined) snapped[names[i]] = snappers[i](value);
    }
    return snapped;
  };

  const baseline = baselineOf(problem.shape, home);
  const wanted = problem.points.map((_, point) => outputsRead(problem, point));
  const casesOf = (section: Section, conditions: Condition[]): FlowCase[] =>
    conditions.map((flow, point) => ({
      section: deflectFlap(section, flow.flap),
      flow,
      wanted: wanted[point],
    }));
  const overruns = (design: Design): Margin[] =>
    variables.flatMap((axis, i) => overrun(axis, design[axis.name], snappers[i](design[axis.name])) ?? []);

  return {
    variables,
    features: features.axes,
    designerAxes: family.freeForm ? [...features.axes, ...points.variables] : variables,
    pointVariables: points.byPoint,
    baseline,
    home,
    gridSize: variables.reduce((size, axis) => size * levelCount(axis), 1) || null,
    section: (design) => family.section(valuesOf(design)),
    surfaces: (design) => family.surfaces(valuesOf(design)),
    conditions: points.conditions,
    cases: (design) => casesOf(family.section(valuesOf(design)), points.conditions(design)),
    baselineCases: (settings) =>
      baseline ? casesOf(baseline.section, points.conditions({ ...home, ...settings })) : [],
    measure(design) {
      const measured = { ...design };
      features.measure(valuesOf(design), measured);
      return measured;
    },
    holds: (design) => overruns(design).length === 0,
    geometricMargins: (design) => [...overruns(design), ...limits.margins(valuesOf(design))],
    admits: (design) => limits.admits(valuesOf(design)),
    inequalities: (design, patterns) => limits.inequalities(valuesOf(design), patterns, variables.length),
    patterns: (design) => limits.patterns(valuesOf(design)),
    counts: (design) => limits.counts(valuesOf(design)),
    roughness: (design) => roughness(valuesOf(design)),
    stiffness: stiffnessOf(family, variables),
    repair(design) {
      const snapped = snap(design);
      const repaired = repair()?.(valuesOf(snapped));
      return repaired ? withShape(snapped, repaired) : null;
    },
    snap,
    key: (design) => names.map((name) => design[name]).join(),
    moveTo(design, targets) {
      const placed = snap({ ...design, ...targets });
      if (!family.freeForm) return placed;
      return snap(withShape(placed, features.move(valuesOf(placed), targets)));
    },
    label: (design) => [family.label(valuesOf(design)), ...points.labels(design)].join(', '),
  };
}

/** A problem that crosses a thread or the API arrives as a new object every time. */
const byContent = new LRUCache<string, DesignSpace>({ max: 32 });

export const designSpace = perProblem((problem): DesignSpace => {
  const content = JSON.stringify([problem.shape, problem.points, problem.constraints, problem.objective]);
  const space = byContent.get(content) ?? buildSpace(structuredClone(problem));
  byContent.set(content, space);
  return space;
});
