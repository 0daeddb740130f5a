import { chunk, groupBy, pick } from 'es-toolkit';
import { type Flow, type FlowCase, isSolved } from '../../../src-shared/flow.ts';
import { bracketLift, STALLED_DRAG } from './bracket.ts';
import { freestreamOf, ITERATION_LIMIT, type Recipe } from './recipe.ts';
import type { Answer } from './run.ts';
import { runAtGivenMach, runWarm } from './scaled-reynolds.ts';
import { outOfReach } from './sweep/answer.ts';
import { sweep } from './sweep/march.ts';
import { interpreted } from './validity.ts';

/** Runs one recipe, or recalls it. There may be fewer answers than steps, but never none. */
export type Runner = (recipe: Recipe) => Promise<Answer[]>;

/** Fixed, never the core count, so that every machine runs the same recipes. */
const POINTS_PER_PROCESS = 3;
const MAX_TIMEOUTS = 2;
const MAX_RAMP_STEPS = 8;
/** A solve at a given lift that takes more is mostly lost, and is better begun elsewhere. */
export const ITERATIONS_AT_LIFT = 25;
/** From here on a lift may lie near the stall, where cold starts fail, or beyond it. */
const HIGH_LIFT = 0.8;
/** Beneath a high lift, from where a cold start mostly converges. */
const RUN_UP = [0.25, 0.12, 0.04, 0];

/** Where nearly any section solves from cold, and a change that a warm start takes in its stride. */
const RAMPS = { alpha: { easy: 0, stride: 1 }, cl: { easy: 0.4, stride: 0.1 } };

/** The values to pass through on the way to a point: from an easy one, from above, from below. */
function approaches({ given, value }: Flow, isBelowStall: boolean): number[][] {
  const { easy, stride } = RAMPS[given];
  const count = Math.min(MAX_RAMP_STEPS, Math.ceil(Math.abs(value - easy) / stride));
  const ramp = Array.from({ length: count }, (_, index) => easy + ((value - easy) * index) / count);
  const beside = (side: 1 | -1): number[] => [1, 0.5, 0.25].map((part) => value + side * part * stride);
  // Well below the stall, trouble is mostly transition under the nose, which a way from above meets last.
  const ways = isBelowStall ? [beside(1), ramp, beside(-1)] : [ramp, beside(1), beside(-1)];
  return ways.filter((values) => values.length > 0);
}

function iterationsFor(steps: Pick<Flow, 'given'>[]): number {
  return steps.every(({ given }) => given === 'cl') ? ITERATIONS_AT_LIFT : ITERATION_LIMIT;
}

function evenBatches(indices: number[]): number[][] {
  return chunk(indices, Math.ceil(indices.length / Math.ceil(indices.length / POINTS_PER_PROCESS)));
}

/** A lift is met again past the stall, and a cold start may land there instead. */
function isSought({ point }: Answer, { given }: Flow): boolean {
  return isSolved(point) && (given === 'alpha' || point.cd < STALLED_DRAG);
}

/** Convergence depends on the path, so a point that fails cold is approached along others. */
async function climb(
  run: Runner,
  { section, flow }: FlowCase,
  panels: number,
  cold?: Answer,
  isBelowStall = false,
): Promise<Answer> {
  const follow = async (given: Flow['given'], values: number[], runner = runAtGivenMach): Promise<Answer> => {
    const steps = values.map((value, index) => ({
      given,
      value,
      warm: true,
      pressure: index === values.length - 1,
    }));
    const recipe = { section, stream: freestreamOf(flow), panels, steps, stopAtFailure: true };
    const answers = await runner(run, { ...recipe, iterations: iterationsFor([flow]) });
    // A run that is cut short ends with its failure.
    return answers[answers.length - 1];
  };
  const first = cold ?? (await follow(flow.given, [flow.value]));
  if (isSought(first, flow)) return first;
  if (flow.given === 'cl' && flow.value >= HIGH_LIFT && !isBelowStall) {
    const runUp = await follow(
      'cl',
      RUN_UP.map((less) => flow.value - less),
    );
    if (isSought(runUp, flow)) return runUp;
    // Every other way would fail too, and slowly. The points of a flow share this sweep.
    const polar = await sweep(run, { section, flow }, panels, { bands: [], wanted: ['clMax'] });
    const stalled = outOfReach(polar, flow.value);
    if (stalled) return stalled;
  }
  const tried = [first];
  for (const values of approaches(flow, isBelowStall)) {
    const answer = await follow(flow.given, [...values, flow.value]);
    if (isSought(answer, flow)) return answer;
    tried.push(answer);
    if (tried.filter(({ point }) => point.status === 'timeout').length === MAX_TIMEOUTS) return answer;
  }
  const bracketed =
    flow.given === 'cl' && (await bracketLift((alphas) => follow('alpha', alphas, runWarm), flow.value));
  if (bracketed) tried.unshift(bracketed);
  return tried.find(({ point }) => isSolved(point)) ?? tried[0];
}

/**
 * An answer for each single point. Those of one section and stream share a process to save its start-up,
 * but each starts cold, so that a false solution stays with its own point.
 */
export async function solvePoints(run: Runner, cases: FlowCase[], panels: number): Promise<Answer[]> {
  const sections = cases.map(({ section }) => section);
  const alike = groupBy([...cases.keys()], (index) =>
    JSON.stringify([sections.indexOf(sections[index]), freestreamOf(cases[index].flow)]),
  );
  const answers: Answer[] = [];
  const solveBatch = async (indices: number[]): Promise<void> => {
    const { section, flow } = cases[indices[0]];
    const steps = indices.map((index) => ({
      ...pick(cases[index].flow, ['given', 'value']),
      pressure: true,
    }));
    const iterations = iterationsFor(steps);
    const cold = await runAtGivenMach(run, {
      section,
      stream: freestreamOf(flow),
      panels,
      steps,
      iterations,
    });
    await Promise.all(
      indices.map(async (index, place) => {
        const { given, value } = cases[index].flow;
        const isBelowStall = cold.some(
          (other, at) =>
            isSought(other, cases[indices[at]].flow) && steps[at].given === given && steps[at].value > value,
        );
        answers[index] = await climb(run, cases[index], panels, cold[place], isBelowStall);
      }),
    );
  };
  await Promise.all(Object.values(alike).flatMap((indices) => evenBatches(indices).map(solveBatch)));
  return answers.map((answer, index) => interpreted(answer, cases[index].flow));
}
