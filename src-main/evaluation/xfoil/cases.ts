import { isEqual, memoize, uniq } from 'es-toolkit';
import { samplesIn, samplesOf } from '../../../src-shared/band.ts';
import { type FlowCase, isSolved } from '../../../src-shared/flow.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import { type Runner, solvePoints } from './ladder.ts';
import { freestreamOf } from './recipe.ts';
import { type Answer, failedWith } from './run.ts';
import { bandFrom, withStall } from './sweep/answer.ts';
import type { Station } from './sweep/lift-curve.ts';
import { sweep } from './sweep/march.ts';

export const NO_LEADER = 'The point whose angle it takes has no result';

function isBand({ flow }: FlowCase): boolean {
  return Boolean(flow.band ?? flow.alphaOf?.band);
}

function wantsStall({ wanted = [] }: FlowCase): boolean {
  return wanted.some((output) => OUTPUTS[output].atStall);
}

/** The place of the case whose angle this one takes, or -1. */
export function leaderIn(cases: FlowCase[], { flow: { alphaOf } }: FlowCase): number {
  return cases.findIndex(({ flow }) => isEqual(flow, alphaOf));
}

/** One that follows a band must wait for that band's sweep, so it cannot share it. */
function shareASweep(one: FlowCase, other: FlowCase): boolean {
  const [key, otherKey] = [one, other].map(({ flow }) => [
    freestreamOf(flow),
    flow.flap,
    !flow.alphaOf?.band,
  ]);
  return isEqual(key, otherKey) && isEqual(one.section, other.section);
}

/**
 * An answer for each case. A single point is solved where it lies. Bands and the stall are read from
 * a sweep, which the cases of one flow share. Each waits only for what it needs. `earlier` answers, from
 * another panelling, say where to look for the stall.
 */
export function solveCases(
  run: Runner,
  cases: FlowCase[],
  panels: number,
  earlier: Answer[] = [],
): Promise<Answer[]> {
  const singles = cases.filter((each) => !isBand(each) && !each.flow.alphaOf);
  const swept = cases.filter((each) => isBand(each) || wantsStall(each));
  const solveSingles = memoize(() => solvePoints(run, singles, panels));

  /** None, where it follows a case that has no result. */
  const stationsOf = async (flowCase: FlowCase): Promise<Station[]> => {
    if (!flowCase.flow.alphaOf) return samplesOf({ flap: null, ...flowCase.flow });
    const { point } = await solve(cases[leaderIn(cases, flowCase)]);
    return isSolved(point) ? samplesIn(point).map(({ alpha }) => ({ given: 'alpha', value: alpha })) : [];
  };
  const sweepFrom = memoize(async (first: FlowCase) => {
    const sharing = swept.filter((each) => shareASweep(first, each));
    const bands = await Promise.all(sharing.filter(isBand).map(stationsOf));
    const wanted = uniq(sharing.flatMap(({ wanted = [] }) => wanted));
    const known = sharing.flatMap((each) => earlier[cases.indexOf(each)]?.point ?? []).filter(isSolved);
    const [stall] = known.flatMap(({ clMax, stallAlpha }) =>
      clMax === undefined || stallAlpha === undefined ? [] : { clMax, stallAlpha },
    );
    return sweep(run, first, panels, { bands, wanted, earlier: stall });
  });
  const sweepOf = (flowCase: FlowCase): ReturnType<typeof sweep> =>
    sweepFrom(swept.find((each) => shareASweep(flowCase, each)) ?? flowCase);
  const solve = memoize(async (flowCase: FlowCase): Promise<Answer> => {
    if (singles.includes(flowCase)) return (await solveSingles())[singles.indexOf(flowCase)];
    const stations = await stationsOf(flowCase);
    if (stations.length === 0) return failedWith(NO_LEADER);
    if (isBand(flowCase)) return bandFrom(await sweepOf(flowCase), stations);
    const [answer] = await solvePoints(
      run,
      [{ ...flowCase, flow: { ...flowCase.flow, ...stations[0] } }],
      panels,
    );
    return answer;
  });

  return Promise.all(
    cases.map(async (flowCase) => {
      const [answer, polar] = await Promise.all([solve(flowCase), wantsStall(flowCase) && sweepOf(flowCase)]);
      return polar ? withStall(answer, polar) : answer;
    }),
  );
}
