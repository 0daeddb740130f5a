import { sum } from 'd3-array';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { Site } from '../domain.ts';
import { Process } from '../gp/process.ts';
import { type History, mostTelling, type Tried } from './history.ts';

const MOST_ROWS = 80;
const LEAST_CHANCE = 0.01;
const LENGTH = 0.2;

/**
 * The chance that a design solves: what the prior expects, corrected by a regression on which
 * designs did. The noise is high because a solver also fails at lone points for no reason of shape.
 */
export function convergenceModel({ known, domain, tried, solved, focus }: History): (site: Site) => number {
  const rows = mostTelling(tried, focus, MOST_ROWS);
  const informed = usesPrior(known.method) && known.problem.evaluator !== 'manual';
  const expected = informed ? priorChance(rows) : (): number => 1;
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

/** The prior's chance that every point solves. It is believed less if it foretold more failures than came. */
function priorChance(rows: Tried[]): (site: Site) => number {
  const foretold = (site: Site): number =>
    site.predictions.reduce((chance, { convergence }) => chance * convergence, 1);
  const failures = rows.filter(({ observation }) => observation.outcome.objective === null).length;
  const credit = Math.min(1, (failures + 1) / (sum(rows, ({ site }) => 1 - foretold(site)) + 1));
  return (site) => foretold(site) ** credit;
}
