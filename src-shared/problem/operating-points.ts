import type { Condition } from '../flow.ts';
import type { Axis, Design } from './design.ts';
import { variablesOf } from './family.ts';
import { snapperOf } from './grid.ts';
import { perProblem } from './per-problem.ts';
import type { Problem } from './schema.ts';

const SETTINGS = [
  { field: 'alpha', label: 'Angle of attack', symbol: 'α', unit: '°' },
  { field: 'cl', label: 'Lift coefficient', symbol: 'CL', unit: '' },
  { field: 'flap', label: 'Flap angle', symbol: 'flap', unit: '°' },
] as const;
type Field = (typeof SETTINGS)[number]['field'];

/** The operating points' share of a design: whichever angles and lift coefficients are free. */
export interface OperatingPoints {
  variables: Axis[];
  byPoint: Axis[][];
  /** Flaps as near to undeflected as they may be, and the rest in the middle of their ranges. */
  neutral: Design;
  conditions(design: Design): Condition[];
  labels(design: Design): string[];
}

export function pointName(problem: Problem, index: number): string {
  return problem.points[index].name || `point ${index + 1}`;
}

/** As `pointName`, where it stands alone. */
export function pointTitle(problem: Problem, index: number): string {
  return problem.points[index].name || `Point ${index + 1}`;
}

function build(problem: Problem): OperatingPoints {
  const { points, shape } = problem;
  const several = points.length > 1;
  const names = points.map((_, index): Record<Field, string> => {
    const number = several ? index + 1 : '';
    return { alpha: `alpha${number}`, cl: `cl${number}`, flap: `flap${number}` };
  });
  const free = SETTINGS.flatMap(({ field, label, symbol, unit }) =>
    points.flatMap((point, index) => {
      const where = several ? `, ${pointName(problem, index)}` : '';
      const axes = variablesOf(point[field], { name: names[index][field], label: label + where, unit });
      return axes.map((axis) => ({
        axis,
        field,
        index,
        symbol: several ? `${symbol}(${index + 1})` : symbol,
      }));
    }),
  );
  const settingOf = (design: Design, index: number, field: Field): number => {
    const quantity = points[index][field] ?? 0;
    return typeof quantity === 'number' ? quantity : design[names[index][field]];
  };

  return {
    variables: free.map(({ axis }) => axis),
    byPoint: points.map((_, point) => free.filter(({ index }) => index === point).map(({ axis }) => axis)),
    neutral: Object.fromEntries(
      free.map(({ axis, field }) => [
        axis.name,
        snapperOf(axis)(field === 'flap' ? 0 : (axis.min + axis.max) / 2),
      ]),
    ),
    conditions: (design) =>
      points.map(({ alpha, re, reScaling, mach, ncrit, tripTop, tripBottom }, index) => {
        const given = alpha === undefined ? 'cl' : 'alpha';
        const value = settingOf(design, index, given);
        const angle = settingOf(design, index, 'flap');
        const flap = shape.flap && angle !== 0 ? { hinge: shape.flap.hinge, angle } : null;
        return { given, value, re, reScaling, mach, ncrit, tripTop, tripBottom, flap };
      }),
    labels: (design) =>
      free.map(({ axis, symbol }) => `${symbol} ${Number(design[axis.name].toFixed(2))}${axis.unit}`),
  };
}

/** Far cheaper than the whole design space, which a fold does without. */
export const operatingPoints: (problem: Problem) => OperatingPoints = perProblem(build);
