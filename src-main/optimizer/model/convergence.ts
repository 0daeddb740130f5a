import { sum } from 'd3-array';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { Site } from '../domain.ts';
import { Process } from '../gp/process.ts';
import { type History, mostTelling } from './history.ts';

const MOST_ROWS = 80;
const LEAST_CHANCE = 0.01;
const LENGTH = 0.2;

/**
 * The chance that a design solves: what the prior expects, corrected by a regression on which
 * designs did. The noise is high because a solver also fails at lone points for no reason of shape.
 */
export function convergenceModel({ known, domain, tried, solved, focus }: History): (site: Site) => number {
  const informed = usesPrior(known.method) && known.problem.evaluator !== 'manual';
  const believed = (site: Site): number =>
    informed ? site.predictions.reduce((chance, { convergence }) => chance * convergence, 1) : 1;
  const rows = mostTelling(tried, focus, MOST_ROWS);
  // A prior that has foretold more failures than came is believed less.
  const failures = rows.filter(({ observation }) => observation.outcome.objective === null).length;
  const credit = Math.min(1, (failures + 1) / (sum(rows, ({ site }) => 1 - believed(site)) + 1));
  const expected = (site: Site): number => believed(site) ** credit;
  if (solved.length === tried.length) return (site) => Math.max(LEAST_CHANCE, expected(site));

  const surprises = rows.map(
    ({ site, observation }) => (observation.outcome.objective === null ? 0 : 1) - expected(site),
  );
  const process = new Process(
    { inputs: rows.map(({ site }) => site.unit), outputs: [Float64Array.from(surprises)] },
    {
      lengthScales: domain.steps.map(() => LENGTH * Math.sqrt(domain.dimensions)),
      signalVariance: 1,
      noiseVariance: 0.3,
      trendVariance: 0,
      offsetVariance: 0,
    },
  );
  return (site) => {
    process.predict(site.unit);
    return Math.min(1, Math.max(LEAST_CHANCE, expected(site) + process.means[0]));
  };
}
