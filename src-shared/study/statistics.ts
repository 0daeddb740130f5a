import fCdf from '@stdlib/stats-base-dists-f-cdf';
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import ranks from '@stdlib/stats-ranks';
import { ascending, sort, sum } from 'd3-array';
import { countBy, mean, median } from 'es-toolkit';

export interface TestResult {
  statistic: number;
  /** NaN where the test is undefined, as in SciPy. */
  p: number;
}

/** Up to these numbers of pairs, SciPy 1.17 counts every assignment of signs. */
const MOST_EXACT = { plain: 50, withTiesOrZeros: 13 };

/** The chance that ranks, each taken with probability one half, add up to at most `total`. */
function signedRankCdf(ranked: number[], total: number): number {
  // Tied ranks end in a half, so sums are counted in halves.
  const ways = new Float64Array(2 * total + 1);
  ways[0] = 1;
  for (const rank of ranked) {
    for (let halves = ways.length - 1; halves >= 2 * rank; halves--) ways[halves] += ways[halves - 2 * rank];
  }
  return sum(ways) / 2 ** ranked.length;
}

/** The two-sided signed-rank test (Wilcoxon, 1945) with SciPy's defaults: zeros dropped, no continuity correction. */
export function wilcoxon(first: number[], second: number[]): TestResult {
  const differences = first.map((value, pair) => value - second[pair]).filter((value) => value !== 0);
  const count = differences.length;
  const ranked: number[] = count === 0 ? [] : ranks(differences.map(Math.abs));
  const positive = sum(ranked, (rank, place) => (differences[place] > 0 ? rank : 0));
  const statistic = Math.min(positive, sum(ranked) - positive);
  const ties = sum(Object.values(countBy(ranked, (rank) => rank)), (size) => size ** 3 - size);
  const isPlain = ties === 0 && count === first.length;
  if (first.length <= (isPlain ? MOST_EXACT.plain : MOST_EXACT.withTiesOrZeros)) {
    return { statistic, p: Math.min(1, 2 * signedRankCdf(ranked, statistic)) };
  }
  const variance = (count * (count + 1) * (2 * count + 1) - ties / 2) / 24;
  return { statistic, p: 2 * normalCdf((statistic - (count * (count + 1)) / 4) / Math.sqrt(variance), 0, 1) };
}

/** Levene's test about the medians (Brown and Forsythe, 1974), which is SciPy's default. */
export function levene(...samples: number[][]): TestResult {
  const groups = samples.map((sample) => {
    const middle = median(sample);
    const deviations = sample.map((value) => Math.abs(value - middle));
    return { deviations, average: mean(deviations) };
  });
  const count = sum(samples, ({ length }) => length);
  const overall = sum(groups, ({ deviations, average }) => deviations.length * average) / count;
  const between = sum(groups, ({ deviations, average }) => deviations.length * (average - overall) ** 2);
  const within = sum(groups, ({ deviations, average }) => sum(deviations, (value) => (value - average) ** 2));
  const [betweenFreedom, withinFreedom] = [groups.length - 1, count - groups.length];
  const statistic = (withinFreedom * between) / (betweenFreedom * within);
  // The upper tail, taken as the lower tail of the reciprocal, keeps small values exact.
  return { statistic, p: fCdf(1 / statistic, withinFreedom, betweenFreedom) };
}

/** P-values adjusted for the false discovery rate (Benjamini and Hochberg, 1995). */
export function benjaminiHochberg(pValues: number[]): number[] {
  const rising = sort(pValues.keys(), (a, b) => ascending(pValues[a], pValues[b]));
  const adjusted = [...pValues];
  let least = 1;
  for (let rank = rising.length; rank >= 1; rank--) {
    const place = rising[rank - 1];
    least = Math.min(least, (pValues[place] * pValues.length) / rank);
    adjusted[place] = least;
  }
  return adjusted;
}
