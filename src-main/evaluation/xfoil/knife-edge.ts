import { type FlowCase, isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { type Runner, solvePoints } from './ladder.ts';
import { DEFAULT_PANELS } from './recipe.ts';
import type { Answer } from './run.ts';

/** About a third of a degree: closer than any wing holds its lift. */
const LIFT_STEP = 0.04;
/** Over that step drag rises by about 5 %, and by up to this at the corner of a drag bucket. */
const STEEPEST_RISE = 0.15;
/** In chords. Drag also soars towards the stall, but there transition has little way left to go. */
const LEAST_JUMP = 0.1;
/** On the way to the stall drag climbs steeply but steadily. At a brink its rise more than doubles. */
const LEAST_KINK = 2;

function loaded({ section, flow }: FlowCase, by: number): FlowCase {
  return { section, flow: { ...flow, value: flow.value + (flow.value < 0 ? -by : by) } };
}

function transitionJump(from: SolvedPoint, to: SolvedPoint): number {
  const sides = ['transitionTop', 'transitionBottom'] as const;
  return Math.max(...sides.map((side) => (from[side] ?? 0) - (to[side] ?? 0)));
}

async function solvedAt(run: Runner, flowCase: FlowCase): Promise<SolvedPoint | null> {
  const [{ point }] = await solvePoints(run, [flowCase], DEFAULT_PANELS);
  return isSolved(point) ? point : null;
}

async function doubtAbout(run: Runner, flowCase: FlowCase, point: SolvedPoint): Promise<string | null> {
  const beyond = await solvedAt(run, loaded(flowCase, LIFT_STEP));
  if (!beyond) return null;
  const rise = beyond.cd / point.cd - 1;
  if (rise <= STEEPEST_RISE || transitionJump(point, beyond) < LEAST_JUMP) return null;
  const before = await solvedAt(run, loaded(flowCase, -LIFT_STEP));
  if (before && rise <= LEAST_KINK * (point.cd / before.cd - 1)) return null;
  return `The result is on a knife edge: drag is ${Math.round(100 * rise)} % higher at CL ${beyond.cl.toFixed(2)}`;
}

/**
 * Where transition jumps forward, the lift curve goes flat or folds back, and a search at a given lift
 * ends on the brink. Panellings may well agree there, so each such point is solved at a little more lift.
 * A band needs no such rule: a brink within it is paid for in its mean, and its ends are the user's own margin.
 */
export function doubtKnifeEdges(run: Runner, cases: FlowCase[], answers: Answer[]): Promise<Answer[]> {
  return Promise.all(
    answers.map(async (answer, index): Promise<Answer> => {
      const { point } = answer;
      const { given, band } = cases[index].flow;
      if (given !== 'cl' || band || point.status !== 'confirmed') return answer;
      const doubt = await doubtAbout(run, cases[index], point);
      return doubt ? { ...answer, point: { ...point, status: 'unconfirmed', doubt } } : answer;
    }),
  );
}
