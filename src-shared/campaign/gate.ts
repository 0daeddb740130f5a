import {
  type Coefficients,
  type Evaluation,
  type Flow,
  isTrusted,
  NO_LIFT,
  type PointResult,
  reynoldsAt,
} from '../flow.ts';
import { formatNumber, formatReynolds, withUnit } from '../format.ts';

/** `possible` holds for any section at any angle; `usual` spans what sections show short of deep stall. */
export const COEFFICIENTS = {
  alpha: { symbol: 'α', unit: '°', possible: [-180, 180], usual: [-25, 30] },
  cl: { symbol: 'CL', unit: '', possible: [-6, 6], usual: [-2, 3.5] },
  cd: { symbol: 'CD', unit: '', possible: [0, 3], usual: [0.002, 0.3] },
  cm: { symbol: 'CM', unit: '', possible: [-3, 3], usual: [-0.6, 0.3] },
} as const;
export type Coefficient = keyof typeof COEFFICIENTS;
export const COEFFICIENT_NAMES = Object.keys(COEFFICIENTS) as Coefficient[];

/** How far a result may lie from the operating point that it stands for. */
export const TOLERANCE = { alpha: 0.25, cl: 0.02, mach: 0.02, relativeRe: 0.05, trip: 0.02 };

/** A section may come close to the friction of a laminar flat plate, and a measurement may err a little. */
const SHARE_OF_PLATE_DRAG = 0.8;

/** Such as "CD 0.0085" or "α 4°". */
export function statedValue(name: Coefficient, value: number, digits?: number): string {
  const { symbol, unit } = COEFFICIENTS[name];
  return `${symbol} ${withUnit(formatNumber(value, digits), unit)}`;
}

/** Both sides of a plate, by Blasius's solution. */
function laminarPlateDrag(re: number): number {
  return (2 * 1.328) / Math.sqrt(re);
}

/** Why these numbers cannot be a result in this flow; null when they can. Every result passes here. */
export function falsehoodIn(result: Coefficients, flow: Flow): string | null {
  const { given, value } = flow;
  if (result.cd > COEFFICIENTS.cd.possible[1]) {
    return `${statedValue('cd', result.cd)} looks like drag counts. As a coefficient it is ${formatNumber(result.cd / 1e4)}.`;
  }
  if (result.cd <= 0) return `${statedValue('cd', result.cd)} must be above 0.`;
  for (const name of COEFFICIENT_NAMES) {
    const [low, high] = COEFFICIENTS[name].possible;
    if (result[name] < low || result[name] > high)
      return `${statedValue(name, result[name])} is outside the range from ${low} to ${high}.`;
  }
  if (Math.abs(result[given] - value) > TOLERANCE[given] + 1e-9)
    return `The result is for ${statedValue(given, result[given])}, but the point is at ${statedValue(given, value)}.`;
  const re = reynoldsAt(flow, result.cl);
  if (re === null) return `${NO_LIFT}, not ${statedValue('cl', result.cl)}.`;
  if (result.cd >= SHARE_OF_PLATE_DRAG * laminarPlateDrag(re)) return null;
  const least = formatNumber(laminarPlateDrag(re), 3);
  return `${statedValue('cd', result.cd)} is less than any section has at Re ${formatReynolds(re)}: even a laminar flat plate has ${least}.`;
}

/** For a solver, which cannot be asked to look again: a point that cannot be true has failed. */
export function failingFalsehoods(evaluation: Evaluation, flows: readonly Flow[]): Evaluation {
  const points = evaluation.points.map((point, place): PointResult => {
    const cause = isTrusted(point) ? falsehoodIn(point, flows[place]) : null;
    return cause === null ? point : { status: 'failed', cause };
  });
  return { ...evaluation, points };
}
