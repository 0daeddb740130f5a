import { type FlowCase, isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { type Runner, solveCases } from './ladder.ts';
import { DEFAULT_PANELS } from './recipe.ts';
import type { Answer } from './run.ts';

/** About a third of a degree: closer than any wing holds its lift. */
const LIFT_STEP = 0.04;
/** Over that step drag rises by about 5 %, and by up to this at the corner of a drag bucket. */
const STEEPEST_RISE = 0.15;
/** In chords. Drag also soars towards the stall, but there transition has little way left to go. */
const LEAST_JUMP = 0.1;

function furtherLoaded({ section, flow }: FlowCase): FlowCase {
  return { section, flow: { ...flow, value: flow.value + (flow.value < 0 ? -LIFT_STEP : LIFT_STEP) } };
}

function transitionJump(from: SolvedPoint, to: SolvedPoint): number {
  const sides = ['transitionTop', 'transitionBottom'] as const;
  return Math.max(...sides.map((side) => (from[side] ?? 0) - (to[side] ?? 0)));
}

/**
 * Where transition jumps forward, the lift curve goes flat or folds back, and a search at a given lift
 * ends on the brink. Panellings may well agree there, so each such point is solved at a little more lift.
 */
export async function doubtKnifeEdges(run: Runner, cases: FlowCase[], answers: Answer[]): Promise<Answer[]> {
  const probed = [...cases.keys()].filter(
    (index) => cases[index].flow.given === 'cl' && answers[index].point.status === 'confirmed',
  );
  const probes = await solveCases(
    run,
    probed.map((index) => furtherLoaded(cases[index])),
    DEFAULT_PANELS,
  );
  return answers.map((answer, index) => {
    const { point } = answer;
    const beyond = probes[probed.indexOf(index)]?.point;
    if (!beyond || !isSolved(beyond) || !isSolved(point)) return answer;
    const rise = beyond.cd / point.cd - 1;
    if (rise <= STEEPEST_RISE || transitionJump(point, beyond) < LEAST_JUMP) return answer;
    const doubt = `The result is on a knife edge: drag is ${Math.round(100 * rise)} % higher at CL ${beyond.cl.toFixed(2)}`;
    return { ...answer, point: { ...point, status: 'unconfirmed', doubt } };
  });
}
