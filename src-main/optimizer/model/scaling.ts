import { mean, sum } from 'd3-array';
import type { Site } from '../domain.ts';
import type { Sample } from '../gp/process.ts';
import { T } from '../tuning.ts';
import type { History, Solved } from './history.ts';
import { type Coefficient, type Output, observed, USUAL_SPREAD } from './outputs.ts';

/** An output is its centre, plus its scale times a process of about unit variance, plus its scatter. */
export interface Scaling {
  /** Where a site lies for the process. */
  input(site: Site): Float64Array;
  centre(site: Site, column: number): number;
  scale(site: Site, column: number): number;
  /** The deviation of the part that solving nearby designs would not reveal. */
  scatter(site: Site, column: number): number;
}

const LEAST_SPREAD = 1e-4;
const CAP = T('CAP', 1.5),
  GAMMA = T('GAMMA', 0.5),
  SCAT = T('SCAT', 0.5),
  FX = T('FX', 1),
  FD = T('FD', 0.7),
  KA = T('KA', 3),
  USUAL = T('USUAL', 0.5),
  SMAX = T('SMAX', 0.2);
/** Where the prior is unsure, as near the stall, it is more often too hopeful than too gloomy. */
const PESSIMISM: Record<Coefficient, number> = { logCd: T('PESS', 0.3), cl: -T('PESS', 0.3), cm: 0 };

export function scalingOf(output: Output, { focus }: History, rows: Solved[], onPrior: boolean): Scaling {
  const { name } = output;
  return onPrior && name !== 'objective'
    ? byPrior({ ...output, name }, rows, focus)
    : byResults(output, rows);
}

function byPrior(output: Output & { name: Coefficient }, rows: Solved[], focus: Site): Scaling {
  const { name, points } = output;
  const spread = (site: Site, column: number): number =>
    Math.max(LEAST_SPREAD, site.predictions[points[column]].spread[name]);
  const usual = points.map((_, column) => spread(focus, column));
  const doubt = (site: Site, column: number): number => (spread(site, column) / usual[column]) ** GAMMA;
  const levelled = (ratio: number): number => ratio / Math.sqrt(Math.sqrt(1 + (ratio / CAP) ** 4));
  const amplitudes = points.map((point, column) => {
    const expected = Math.min(usual[column], USUAL_SPREAD[name] * SMAX);
    const misses = sum(
      rows,
      (row) =>
        Math.abs(observed(output, row, point) - row.site.predictions[point][name]) / doubt(row.site, column),
    );
    return (1.25 * misses + KA * expected) / (rows.length + KA);
  });
  const scatter = (site: Site, column: number): number => {
    const ratio = doubt(site, column);
    return amplitudes[column] * (ratio - levelled(ratio));
  };
  const stretch = Math.sqrt(focus.unit.length / points.length);
  return {
    input(site) {
      const input = new Float64Array(site.unit.length + 3 * points.length);
      input.set(site.unit);
      let at = site.unit.length;
      for (const point of points) {
        const [here, there] = [site.predictions[point], focus.predictions[point]];
        input[at++] = 0.5 + stretch * FX * (here.transitionTop - there.transitionTop);
        input[at++] = 0.5 + stretch * FX * (here.transitionBottom - there.transitionBottom);
        input[at++] = 0.5 + stretch * FD * (here.logCd - there.logCd);
      }
      return input;
    },
    centre: (site, column) =>
      site.predictions[points[column]][name] + PESSIMISM[name] * scatter(site, column),
    scale: (site, column) => amplitudes[column] * levelled(doubt(site, column)),
    scatter: (site, column) => SCAT * scatter(site, column),
  };
}

function byResults(output: Output, rows: Solved[]): Scaling {
  const { name, points } = output;
  const columns = points.map((point) => rows.map((row) => observed(output, row, point)));
  const centres = columns.map((values) => mean(values) ?? (name === 'logCd' ? Math.log(0.01) : 0));
  const scales = columns.map((values, column) => {
    const squares = sum(values, (value) => (value - centres[column]) ** 2);
    if (name === 'objective')
      return Math.sqrt(squares / values.length) || Math.abs(centres[column]) / 10 || 1;
    return Math.sqrt((squares + (USUAL_SPREAD[name] * USUAL) ** 2) / (values.length + 1));
  });
  return {
    input: (site) => site.unit,
    centre: (_, column) => centres[column],
    scale: (_, column) => scales[column],
    scatter: () => 0,
  };
}

export function inputCount({ points }: Output, variables: number, onPrior: boolean): number {
  return variables + (onPrior ? 3 * points.length : 0);
}

export function standardized(
  output: Output,
  rows: Solved[],
  { input, centre, scale, scatter }: Scaling,
): Sample {
  return {
    inputs: rows.map(({ site }) => input(site)),
    noises: rows.map(
      ({ site }) => mean(output.points, (_, at) => (scatter(site, at) / scale(site, at)) ** 2) ?? 0,
    ),
    outputs: output.points.map(
      (point, column) =>
        new Float64Array(
          rows.map(
            (row) => (observed(output, row, point) - centre(row.site, column)) / scale(row.site, column),
          ),
        ),
    ),
  };
}
