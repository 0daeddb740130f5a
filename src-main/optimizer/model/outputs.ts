import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import type { OperatingPoint } from '../../../src-shared/problem/schema.ts';
import type { Solved } from './history.ts';

export type Coefficient = 'logCd' | 'cl' | 'cm';

/** Quantities that are modelled together, with one kernel. */
export interface Output {
  name: 'objective' | Coefficient;
  /** The operating points that it is modelled at. The objective counts as one. */
  points: number[];
}

/** How much each coefficient differs between unlike designs, until the results say better. */
export const USUAL_SPREAD: Record<Coefficient, number> = { logCd: 0.2, cl: 0.2, cm: 0.03 };

/** The direction in which each coefficient gets worse. */
export const WORSE: Record<Coefficient, number> = { logCd: 1, cl: -1, cm: 0 };

/**
 * `auto` models the coefficients that the objective is made of, since each is simpler than the
 * whole. The paper's strategies model the objective itself. Both model what the limits need.
 */
export function outputsOf({ problem, method }: Knowledge): Output[] {
  const composite = strategyOf(method).model === 'composite';
  const counts = (point: OperatingPoint): boolean => composite && point.weight > 0;
  const needs: Record<Coefficient, (point: OperatingPoint) => unknown> = {
    logCd: (point) => point.cd || point.liftToDrag || (counts(point) && problem.objective !== 'max-lift'),
    cl: (point) =>
      point.cl === undefined && (point.liftToDrag || (counts(point) && problem.objective !== 'min-drag')),
    cm: (point) => point.cm,
  };
  const coefficients = (['logCd', 'cl', 'cm'] as const)
    .map((name) => ({
      name,
      points: problem.points.flatMap((point, at) => (needs[name](point) ? [at] : [])),
    }))
    .filter(({ points }) => points.length > 0);
  return composite ? coefficients : [{ name: 'objective', points: [0] }, ...coefficients];
}

export function observed({ name }: Output, row: Solved, point: number): number {
  if (name === 'objective') return row.objective;
  return name === 'logCd' ? Math.log(row.points[point].cd) : row.points[point][name];
}
