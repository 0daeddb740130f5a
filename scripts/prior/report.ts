import { mean, median } from 'd3-array';
import { mapValues, zip } from 'es-toolkit';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import type { Sample } from './samples.ts';
import { type Comparison, compare, errorTable, percent, type Row } from './scores.ts';

/** A lift slope, per degree, below which a section counts as stalling. */
const STALLING_SLOPE = 0.05;

function unstalled(sample: Sample): Sample {
  const { conditions, results } = sample;
  const kept = [...results.keys()].filter((index) => {
    const [here, beside] = [results[index], results[index + 1] ?? results[index - 1]];
    return here && beside && (beside.cl - here.cl) / (beside.alpha - here.alpha) > STALLING_SLOPE;
  });
  return {
    ...sample,
    conditions: kept.map((index) => conditions[index]),
    results: kept.map((index) => results[index]),
  };
}

/** Asks for the lift that XFOIL found, in place of the angle. */
function byLift(sample: Sample): Sample {
  const conditions = zip(sample.conditions, sample.results).map(([condition, result]) =>
    result ? { ...condition, given: 'cl' as const, value: result.cl } : condition,
  );
  return { ...sample, conditions };
}

function convergenceRow(comparisons: Comparison[], [from, to]: number[]): Row {
  const inBand = comparisons.filter(
    ({ predicted }) => predicted.convergence >= from && predicted.convergence < to,
  );
  return {
    points: inBand.length,
    predicted: percent(mean(inBand, ({ predicted }) => predicted.convergence)),
    confirmed: percent(mean(inBand, ({ solved }) => Number(solved !== null))),
  };
}

/** The change of log CD from one neighbour to the other, at each angle. */
function dragChanges(
  prior: Prior,
  [first, second]: [Sample, Sample],
): { solved: number; predicted: number }[] {
  return zip(compare(prior, [first]), compare(prior, [second])).flatMap(([one, other]) =>
    one.solved && other.solved
      ? [
          {
            solved: Math.log(other.solved.cd / one.solved.cd),
            predicted: other.predicted.logCd - one.predicted.logCd,
          },
        ]
      : [],
  );
}

function rankingRow(changes: ReturnType<typeof dragChanges>, least: number): Row {
  const apart = changes.filter(({ solved }) => Math.abs(solved) > least);
  return {
    pairs: apart.length,
    'ranked right': percent(mean(apart, ({ solved, predicted }) => Number(solved * predicted > 0))),
    'median error of the change': percent(
      median(apart, ({ solved, predicted }) => Math.abs(solved - predicted)),
      2,
    ),
  };
}

function print(title: string, table: Record<string, Row>): void {
  console.log(title);
  console.table(table);
}

export function printReport(prior: Prior, sections: Sample[], neighbours: [Sample, Sample][]): void {
  const all = compare(prior, sections);
  const attached = sections.map(unstalled);
  console.log(`Prior ${prior.version}, ${sections.length} sections`);
  print('Given alpha, all points', errorTable(all, ['cl', 'logCd', 'cm']));
  print('Given alpha, below the stall', errorTable(compare(prior, attached), ['cl', 'logCd', 'cm']));
  print(
    'Given CL, below the stall',
    errorTable(compare(prior, attached.map(byLift)), ['alpha', 'logCd', 'cm']),
  );

  print(
    'Given alpha, smooth CST neighbours',
    errorTable(compare(prior, neighbours.flat()), ['cl', 'logCd', 'cm']),
  );

  const changes = neighbours.flatMap((pair) => dragChanges(prior, pair));
  const gaps = { 'over 1 % apart': 0.01, 'over 3 % apart': 0.03 };
  print(
    'Drag of neighbouring shapes',
    mapValues(gaps, (least) => rankingRow(changes, least)),
  );
  const bands = { low: [0, 0.7], middle: [0.7, 0.9], high: [0.9, Number.POSITIVE_INFINITY] };
  print(
    'Chance of convergence',
    mapValues(bands, (band) => convergenceRow(all, band)),
  );
}
