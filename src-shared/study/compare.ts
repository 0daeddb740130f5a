import { mean } from 'es-toolkit';
import type { Comparison } from './results.ts';
import type { RepeatScore } from './score.ts';
import { benjaminiHochberg, levene, wilcoxon } from './statistics.ts';

/** An undefined test still counts in its family, as a p of 1, so that leaving a method out flatters no other. */
function adjusted(family: (number | null)[]): (number | null)[] {
  return benjaminiHochberg(family.map((p) => p ?? 1)).map((p, place) => (family[place] === null ? null : p));
}

/** Pairs final scores by seed, and corrects the Wilcoxon and the Levene tests as two families. */
export function compareArms(pairs: string[][], scores: Map<string, RepeatScore[]>): Comparison[] {
  const tested = pairs.map(([first, second]) => {
    const others = new Map(scores.get(second)?.map(({ seed, final }) => [seed, final]));
    const shared = scores.get(first)?.filter(({ seed }) => others.has(seed)) ?? [];
    const ours = shared.map(({ final }) => final);
    const theirs = shared.flatMap(({ seed }) => others.get(seed) ?? []);
    const pOf = (test: typeof wilcoxon, leastPairs: number): number | null => {
      const p = shared.length < leastPairs ? Number.NaN : test(ours, theirs).p;
      return Number.isNaN(p) ? null : p;
    };
    return {
      first,
      second,
      pairs: shared.length,
      difference: shared.length > 0 ? mean(ours) - mean(theirs) : null,
      wilcoxon: pOf(wilcoxon, 1),
      // Two values lie equally far from their median, so Levene's test would divide by rounding noise.
      levene: pOf(levene, 3),
    };
  });
  const wilcoxons = adjusted(tested.map((each) => each.wilcoxon));
  const levenes = adjusted(tested.map((each) => each.levene));
  return tested.map((each, place) => ({
    ...each,
    wilcoxonAdjusted: wilcoxons[place],
    leveneAdjusted: levenes[place],
  }));
}
