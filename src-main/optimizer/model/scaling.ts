import { mean, sum } from 'd3-array';
import { MANY_VARIABLES, rimOf, type Site } from '../domain.ts';
import type { Sample } from '../gp/process.ts';
import type { Solved } from './history.ts';
import { type Coefficient, type Output, observed, USUAL_SPREAD, WORSE } from './outputs.ts';

/** How an output is made of a process of about unit variance: it is its centre plus its scale times that. */
export interface Scaling {
  /** Where a site lies for the process. The array may be overwritten by the next call. */
  input(site: Site): Float64Array;
  centre(site: Site, column: number): number;
  scale(site: Site, column: number): number;
}

const LEAST_SPREAD = 1e-4;
/**
 * The scale levels off at this multiple of its value at the focus. Many variables give a search
 * more ways to the designs that the prior knows least about, so they get the lower ceiling.
 */
const CEILING = { fewVariables: 4, manyVariables: 1.5 };
/** The prior's word on its own error counts as this many results. */
const PRIOR_RESULTS = 3;
/** The deviation of a normal variable over its mean absolute value. */
const SD_PER_MISS = Math.sqrt(Math.PI / 2);
/** Where the prior is unsure, as near the stall, it is more often too hopeful than too gloomy. */
const PESSIMISM = 0.3;
/**
 * People set bounds around what they expect to be good, so drag is expected to be this many deviations
 * higher in the corners than in the middle. Without it, a short campaign is spent visiting corners.
 */
const RISE_TO_RIM = 1.6;
/** What the prior predicts at each point that joins the inputs: transition on both sides, and drag. */
const PREDICTED_INPUTS = 3;

export function scalingOf(output: Output, rows: Solved[], focus: Site, onPrior: boolean): Scaling {
  const { name } = output;
  return onPrior && name !== 'objective'
    ? byPrior({ ...output, name }, rows, focus)
    : byResults(output, rows);
}

export function inputCount({ points }: Output, variables: number, onPrior: boolean): number {
  return variables + (onPrior ? PREDICTED_INPUTS * points.length : 0);
}

export function standardized(output: Output, rows: Solved[], { input, centre, scale }: Scaling): Sample {
  return {
    inputs: rows.map(({ site }) => input(site).slice()),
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

/**
 * The scale follows the prior's estimate of its own error, but only so far: otherwise the search
 * would chase the very designs that the prior knows least about.
 */
function byPrior(output: Output & { name: Coefficient }, rows: Solved[], focus: Site): Scaling {
  const { name, points } = output;
  const spread = (site: Site, column: number): number =>
    Math.max(LEAST_SPREAD, site.predictions[points[column]].spread[name]);
  const usual = points.map((_, column) => spread(focus, column));
  const doubt = (site: Site, column: number): number => spread(site, column) / usual[column];
  const ceiling = focus.unit.length < MANY_VARIABLES ? CEILING.fewVariables : CEILING.manyVariables;
  const levelled = (ratio: number): number => {
    const squared = (ratio * ratio) / (ceiling * ceiling);
    return ratio / Math.sqrt(Math.sqrt(1 + squared * squared));
  };
  const amplitudes = points.map((point, column) => {
    const miss = (row: Solved): number => observed(output, row, point) - row.site.predictions[point][name];
    const misses = sum(rows, (row) => Math.abs(miss(row)) / doubt(row.site, column));
    const expected = Math.min(usual[column], USUAL_SPREAD[name] / 5);
    return (SD_PER_MISS * misses + PRIOR_RESULTS * expected) / (rows.length + PRIOR_RESULTS);
  });
  return {
    input: withPredictions(output, focus),
    centre(site, column) {
      const ratio = doubt(site, column);
      const beyond = amplitudes[column] * (ratio - levelled(ratio));
      return site.predictions[points[column]][name] + PESSIMISM * WORSE[name] * beyond;
    },
    scale: (site, column) => amplitudes[column] * levelled(doubt(site, column)),
  };
}

/** The prior errs alike where it predicts alike, so its predictions join the variables as inputs. */
function withPredictions(output: Output, focus: Site): Scaling['input'] {
  const input = new Float64Array(inputCount(output, focus.unit.length, true));
  const stretch = Math.sqrt(focus.unit.length / output.points.length);
  return (site) => {
    input.set(site.unit);
    let at = site.unit.length;
    for (const point of output.points) {
      const here = site.predictions[point];
      const there = focus.predictions[point];
      input[at++] = 0.5 + stretch * (here.transitionTop - there.transitionTop);
      input[at++] = 0.5 + stretch * (here.transitionBottom - there.transitionBottom);
      input[at++] = 0.5 + stretch * (here.logCd - there.logCd);
    }
    return input;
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
    return Math.sqrt((squares + (USUAL_SPREAD[name] / 2) ** 2) / (values.length + 1));
  });
  const usualRim = mean(rows, ({ site }) => rimOf(site)) ?? 0;
  const rise = name === 'logCd' ? RISE_TO_RIM : 0;
  return {
    input: (site) => site.unit,
    centre: (site, column) => centres[column] + (rise && rise * scales[column] * (rimOf(site) - usualRim)),
    scale: (_, column) => scales[column],
  };
}
