import { intersection } from 'es-toolkit';
import type { ClaimTest } from '../campaign/state.ts';
import { isSolved, type Performance, type PointResult } from '../flow.ts';
import { assess, atPoint, onPanelling, panelCounts } from '../problem/assess.ts';
import type { Effect, Ruling, Verdict } from './claim.ts';
import { pointsRead, readGauge, resolutionOf, signOf } from './effect.ts';
import { gaugeName } from './words.ts';

/** The results of the design without the change, and of the one with it. */
type Results = PointResult[][];

/** One effect that goes the wrong way refutes a claim, and it takes all of them to support it. */
const WORST_FIRST: Verdict[] = ['refuted', 'failed', 'unclear', 'supported'];

function causeAgainst({ problem, pair }: ClaimTest, effect: Effect, results: Results): string | undefined {
  for (const [place, points] of results.entries()) {
    for (const point of pointsRead(problem, effect)) {
      const result = points[point];
      if (isSolved(result) && result.status !== 'unconfirmed') continue;
      const cause = isSolved(result)
        ? (result.doubt ?? 'Solves on different panellings disagree')
        : result.cause;
      return `#${pair[place].index + 1} has no result to trust. ${atPoint(problem, point)}${cause}`;
    }
  }
}

/** As every screen shows them: less any lead that another panelling takes away. */
function heldObjectives({ problem, baseline, pair }: ClaimTest, results: Results): number[] | null {
  const held = results.map(
    (points, place) => assess(problem, pair[place].design, points, baseline).objective,
  );
  return held.every((objective) => objective !== null) ? held : null;
}

function ruleOnEffect(
  test: ClaimTest,
  effect: Effect,
  results: Results,
): Ruling['effects'][number] & Pick<Ruling, 'cause'> {
  const failed = { before: null, after: null, verdict: 'failed' } as const;
  const cause = causeAgainst(test, effect, results);
  if (cause) return { ...failed, cause };
  // No panelling has 0 panels, so that one gives the numbers that stand.
  const valuesOn = (panels: number): number[] =>
    results.map((points, place) =>
      readGauge(test, effect, test.pair[place].design, onPanelling(points, panels) as Performance[]),
    );
  const [before, after] = (effect.measure === 'objective' && heldObjectives(test, results)) || valuesOn(0);
  if (!Number.isFinite(after - before))
    return { ...failed, cause: `The results do not give ${gaugeName(test.problem, effect)}.` };
  const [first, second] = results.map((points) => panelCounts(points.filter(isSolved)));
  const isSteady = intersection(first, second)
    .map(valuesOn)
    .every(([one, other]) => !((other - one) * (after - before) < 0));
  if (!isSteady || Math.abs(after - before) <= resolutionOf(effect, before))
    return { before, after, verdict: 'unclear' };
  return { before, after, verdict: signOf(effect) * (after - before) > 0 ? 'supported' : 'refuted' };
}

/** A difference counts if it is beyond the solver's noise, and has one sign on every panelling that solved both designs. */
export function ruleOn(test: ClaimTest, results: Results): Ruling {
  const ruled = test.claim.effects.map((effect) => ruleOnEffect(test, effect, results));
  const cause = ruled.find((each) => each.cause)?.cause;
  return {
    verdict: WORST_FIRST.find((verdict) => ruled.some((each) => each.verdict === verdict)) ?? 'failed',
    effects: ruled.map(({ before, after, verdict }) => ({ before, after, verdict })),
    ...(cause && { cause }),
  };
}
