import { Matrix, solve } from 'ml-matrix';
import { type CstEnds, type CstShape, cstSurfaces, cstWeightCount } from './cst.ts';
import { clearance, ENVELOPE } from './features.ts';
import { type Section, STATION_COUNT, STATIONS, type Surfaces } from './section.ts';
import { surfacesOf } from './surfaces.ts';

export interface CstFit extends CstShape {
  weights: number[];
  /** Distances from the section to its fit, normal to the surface, as fractions of the chord. */
  maxError: number;
  rmsError: number;
}

const LAST = STATION_COUNT - 1;
const NO_ENDS: CstEnds = { nose: 0, upper: 0, lower: 0 };
/** A light penalty on zigzag in the weights keeps high orders from following a file's rounding. */
const SMOOTHING = 1e-3;
/** A fit to a cusp may cross; it is then held this far open, about half a degree at the trailing edge. */
const HELD_CLEARANCE = 0.01;
const MOST_HOLDS = 8;
const HOLD_STRENGTH = 10;

function stacked({ upper, lower }: Surfaces): number[] {
  return [...upper, ...lower];
}

function smoothingRows(order: number): number[][] {
  const rows: number[][] = [];
  for (const first of [1, order + 1]) {
    for (let k = first; k + 2 < first + order; k++) {
      const row = new Array<number>(cstWeightCount(order)).fill(0);
      row.splice(k, 3, SMOOTHING, -2 * SMOOTHING, SMOOTHING);
      rows.push(row);
    }
  }
  return rows;
}

function normalErrors(wanted: Float64Array, fitted: Float64Array): number[] {
  return Array.from({ length: LAST - 1 }, (_, i) => {
    const slope = (wanted[i + 2] - wanted[i]) / (STATIONS[i + 2] - STATIONS[i]);
    return Math.abs(fitted[i + 1] - wanted[i + 1]) / Math.hypot(1, slope);
  });
}

/** The least-squares CST shape of a section. It keeps the section's ends, and its surfaces never cross. */
export function fitCst(section: Section, order: number): CstFit {
  const target = surfacesOf(section);
  const middle = (target.upper[LAST] + target.lower[LAST]) / 2;
  const gap = Math.max(0, target.upper[LAST] - target.lower[LAST]);
  const ends = { nose: target.upper[0], upper: middle + gap / 2, lower: middle - gap / 2 };

  const units = Matrix.eye(cstWeightCount(order)).to2DArray();
  const modes = units.map((weights) => cstSurfaces({ weights, ends: NO_ENDS }));
  const flat = stacked(cstSurfaces({ weights: units.map(() => 0), ends }));
  const smoothing = smoothingRows(order);
  const rows = [...new Matrix(modes.map(stacked)).transpose().to2DArray(), ...smoothing];
  const values = [...stacked(target).map((y, i) => y - flat[i]), ...smoothing.map(() => 0)];

  const leastSquares = (): number[] => solve(new Matrix(rows), Matrix.columnVector(values)).to1DArray();
  let weights = leastSquares();
  for (let hold = 0; hold < MOST_HOLDS; hold++) {
    const { value, station } = clearance(cstSurfaces({ weights, ends }));
    if (value > HELD_CLEARANCE / 2) break;
    const strength = HOLD_STRENGTH / ENVELOPE[station];
    rows.push(modes.map(({ upper, lower }) => strength * (upper[station] - lower[station])));
    values.push(strength * (HELD_CLEARANCE * ENVELOPE[station] - gap * STATIONS[station]));
    weights = leastSquares();
  }

  const fitted = cstSurfaces({ weights, ends });
  const errors = [...normalErrors(target.upper, fitted.upper), ...normalErrors(target.lower, fitted.lower)];
  const rmsError = Math.hypot(...errors) / Math.sqrt(errors.length);
  return { weights, ends, maxError: Math.max(...errors), rmsError };
}
