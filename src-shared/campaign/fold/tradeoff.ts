import { isEqual, partition } from 'es-toolkit';
import { type LoggedEvaluation, withEarlier } from '../../evaluation.ts';
import type { Design } from '../../problem/design.ts';
import { isPlaceIn } from '../../problem/limit-place.ts';
import { matchPoints } from '../../problem/match-points.ts';
import type { Problem } from '../../problem/schema.ts';
import { designSpace } from '../../problem/space.ts';
import type { Sweep, Tradeoff } from '../../tradeoff/sweep.ts';
import type { CampaignState } from '../state.ts';
import { isOfDesign } from './designs.ts';
import { expect } from './expect.ts';

/** The same sweep again goes on where it stopped. */
export function askedFor({ tradeoff, problem }: CampaignState, sweep: Sweep, seq: number): Tradeoff {
  expect(isPlaceIn(problem, sweep), 'a curve is of a limit that the problem cannot have');
  return {
    sweep,
    seq,
    tries: tradeoff && isEqual(tradeoff.sweep, sweep) ? tradeoff.tries : [],
    traced: null,
  };
}

/** A result of the curve's is kept beside the campaign's own, so it takes nothing from the budget and is never paid for twice. */
export function keepTry(
  state: CampaignState,
  design: Design,
  logged: LoggedEvaluation,
  level?: number,
): void {
  const { key } = designSpace(state.problem);
  const [same, others] = partition(state.reusable, isOfDesign(state, design));
  const evaluation = { ...withEarlier(logged, same.at(0)?.evaluation ?? null), solverRuns: 0 };
  state.reusable = [...others, { design, evaluation }];
  state.solverRuns += logged.solverRuns;
  if (state.tradeoff && level !== undefined)
    state.tradeoff = { ...state.tradeoff, tries: [...state.tradeoff.tries, { level, key: key(design) }] };
}

/** Under another brief the sweep follows its point, and ends with it. */
export function tradeoffUnder(
  { tradeoff, problem }: CampaignState,
  next: Problem,
  seq: number,
): Tradeoff | null {
  if (!tradeoff) return null;
  const { sweep } = tradeoff;
  if (sweep.point === undefined) return { sweep, seq, tries: [], traced: null };
  const point = matchPoints(problem, next).indexOf(sweep.point);
  return point < 0 ? null : { sweep: { ...sweep, point }, seq, tries: [], traced: null };
}
