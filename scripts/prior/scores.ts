import { mean, quantile } from 'd3-array';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import type { Coefficients } from '../../src-shared/flow.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import type { Sample } from './samples.ts';

type Quantity = 'alpha' | 'cl' | 'logCd' | 'cm';

export interface Comparison {
  predicted: Prediction;
  /** Null where XFOIL gave no confirmed result. */
  solved: Coefficients | null;
}

export function compare(prior: Prior, samples: Sample[]): Comparison[] {
  return samples.flatMap((sample) =>
    prior
      .predict(sample.surfaces, sample.conditions)
      .map((predicted, index) => ({ predicted, solved: sample.results[index] })),
  );
}

/** The size of each confirmed point's error, as it is and in predicted spreads. */
export function errorsOf(comparisons: Comparison[], quantity: Quantity): { size: number; spreads: number }[] {
  return comparisons.flatMap(({ predicted, solved }) => {
    if (!solved) return [];
    const size = Math.abs(
      predicted[quantity] - (quantity === 'logCd' ? Math.log(solved.cd) : solved[quantity]),
    );
    return [{ size, spreads: size / predicted.spread[quantity] }];
  });
}

export type Row = Record<string, string | number>;

export const percent = (share = Number.NaN, digits = 0): string => `${(100 * share).toFixed(digits)} %`;

/** The median and the ninth decile of the error, and how often it is within the spread. */
function errorRow(comparisons: Comparison[], quantity: Quantity): Row {
  const errors = errorsOf(comparisons, quantity);
  const sizeAt = (share: number): string => {
    const size = quantile(errors, share, (error) => error.size) ?? Number.NaN;
    return quantity === 'logCd' ? percent(size, 2) : size.toFixed(4);
  };
  const within = (limit: number): string => percent(mean(errors, ({ spreads }) => Number(spreads < limit)));
  return {
    points: errors.length,
    median: sizeAt(0.5),
    '9 in 10': sizeAt(0.9),
    'in 1 spread': within(1),
    'in 2': within(2),
    'in 3': within(3),
  };
}

export function errorTable(comparisons: Comparison[], quantities: readonly Quantity[]): Record<string, Row> {
  return Object.fromEntries(quantities.map((quantity) => [quantity, errorRow(comparisons, quantity)]));
}
