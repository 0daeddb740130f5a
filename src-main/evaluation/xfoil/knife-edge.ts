import { type FlowCase, isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { STALLED_DRAG } from './bracket.ts';
import { ITERATIONS_AT_LIFT, type Runner } from './ladder.ts';
import { DEFAULT_PANELS, freestreamOf } from './recipe.ts';
import type { Answer } from './run.ts';
import { runAtGivenMach, runWarm } from './scaled-reynolds.ts';

/** About a third of a degree: closer than any wing holds its lift. */
const LIFT_STEP = 0.04;
const LIFT_ROUNDING = 0.001;
/** In degrees from the point. */
const TURNS = [0, 0.25, 0.5, 0.75, 1, 1.5, 2];
/** Over that step drag rises by about 5 %, and by up to this at the corner of a drag bucket. */
const STEEPEST_RISE = 0.15;
/** In chords. Drag also soars towards the stall, but there transition has little way left to go. */
const LEAST_JUMP = 0.1;
/** On the way to the stall drag climbs steeply but steadily. At a brink its rise more than doubles. */
const LEAST_KINK = 2;

function transitionJump(from: SolvedPoint, to: SolvedPoint): number {
  const sides = ['transitionTop', 'transitionBottom'] as const;
  return Math.max(...sides.map((side) => (from[side] ?? 0) - (to[side] ?? 0)));
}

/**
 * The point at a little more lift, or less: from cold, or else by angle, which gets across a fold.
 * It is often past the stall, where every retry would fail, so it gets no others.
 */
async function beside(
  run: Runner,
  { section, flow }: FlowCase,
  point: SolvedPoint,
  by: number,
): Promise<SolvedPoint | null> {
  const side = Math.sign(flow.value < 0 ? -by : by);
  const lift = flow.value + side * Math.abs(by);
  const recipe = {
    section,
    stream: freestreamOf(flow),
    panels: DEFAULT_PANELS,
    stopAtFailure: true,
    iterations: ITERATIONS_AT_LIFT,
  };
  const reaching = (answers: Answer[]): SolvedPoint | undefined =>
    answers
      .map((answer) => answer.point)
      .filter(isSolved)
      .find(({ cl, cd }) => side * (cl - lift) > -LIFT_ROUNDING && cd < STALLED_DRAG);
  const cold = reaching(await runAtGivenMach(run, { ...recipe, steps: [{ given: 'cl', value: lift }] }));
  if (cold) return cold;
  const steps = TURNS.map((turn) => ({
    given: 'alpha' as const,
    value: point.alpha + side * turn,
    warm: true,
  }));
  return (
    reaching(await runWarm(run, { ...recipe, steps, enough: (answers) => Boolean(reaching(answers)) })) ??
    null
  );
}

async function doubtAbout(run: Runner, flowCase: FlowCase, point: SolvedPoint): Promise<string | null> {
  const beyond = await beside(run, flowCase, point, LIFT_STEP);
  if (!beyond) return null;
  const rise = beyond.cd / point.cd - 1;
  if (rise <= STEEPEST_RISE || transitionJump(point, beyond) < LEAST_JUMP) return null;
  const before = await beside(run, flowCase, point, -LIFT_STEP);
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
