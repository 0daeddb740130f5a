import { join } from 'node:path';
import { range } from 'd3-array';
import { maxBy } from 'es-toolkit';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import type { Flow } from '../../src-shared/flow.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { type PlainPoint, plainPolar } from '../optimizer/plain-xfoil.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { runJob, SEEDS, seedsOr } from './support.ts';

const TOLERANCE = 0.03;
/** In degrees. */
const STEP = 0.25;
const TO_STALL = range(4, 17, STEP).map((alpha) => `ALFA ${alpha}`);

/** The first lift that nothing within two degrees beyond it passes. */
function stallOf(polar: PlainPoint[]): PlainPoint | undefined {
  const within = (from: PlainPoint): PlainPoint[] =>
    polar.filter(({ alpha }) => alpha >= from.alpha && alpha <= from.alpha + 2);
  return polar.find((point) => maxBy(within(point), ({ cl }) => cl) === point);
}

/** Null for a measure that this does not judge: one of the shape, or how abrupt the stall is. */
async function plainly(coordinates: string, measure: string, flow: Flow): Promise<number | null> {
  if (measure === 'clMax' || measure === 'stallAlpha') {
    const stall = stallOf(await plainPolar(coordinates, flow, TO_STALL));
    return (measure === 'clMax' ? stall?.cl : stall?.alpha) ?? Number.NaN;
  }
  if (measure !== 'cd' && measure !== 'cm') return null;
  // From cold, or else from an easier lift.
  for (const lifts of [[flow.value], [(0.5 + flow.value) / 2, flow.value]]) {
    const last = (
      await plainPolar(
        coordinates,
        flow,
        lifts.map((lift) => `CL ${lift}`),
      )
    ).at(-1);
    if (last && Math.abs(last.cl - flow.value) < 0.001) return last[measure];
  }
  return Number.NaN;
}

/** A flying wing whose brief says nothing of its stall, against XFOIL as a person would run it. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const job = join(shared, 'faults', 'gives-up-lift.yaml');
  const { baseline, conditions, home } = designSpace(loadProblem(job));
  if (!baseline) throw new Error(`${job} has no baseline.`);
  const {
    printed: { givenUp },
    coordinates,
  } = await runJob(job, seedsOr(SEEDS)[0]);
  if (!coordinates) throw new Error(`${job} ended with no best design.`);
  const sections = [seligText(baseline), coordinates];
  const both = (measure: string, flow: Flow) =>
    Promise.all(sections.map((each) => plainly(each, measure, flow)));

  const rows: BenchRow[] = [];
  for (const { measure, words, point = 1, flow = conditions(home)[point - 1], ...named } of givenUp) {
    const plain = await both(measure, flow);
    if (plain.includes(null)) continue;
    const errors = [named.baseline, named.best].map((value, place) =>
      Math.abs(value / Number(plain[place]) - 1),
    );
    rows.push({
      name: words,
      measured: `plain XFOIL: ${plain.join(' → ')}, off by ${formatPercent(Math.max(...errors), 1)}`,
      target: `within ${formatPercent(TOLERANCE)}`,
      met: Math.max(...errors) <= TOLERANCE,
    });
  }
  const slowest = maxBy(conditions(home), ({ value }) => value) as Flow;
  const [from, to] = (await both('clMax', slowest)).map(Number);
  const isNamed = givenUp.some(({ measure }) => measure === 'clMax');
  return [
    {
      name: 'The greatest lift',
      measured: `plain XFOIL: ${from} → ${to}, ${isNamed ? 'named' : 'not named'} as a loss`,
      target: `named if ${formatPercent(TOLERANCE)} is lost, and never if none is`,
      met: isNamed ? to < from : to > (1 - TOLERANCE) * from,
    },
    ...rows,
  ];
}
