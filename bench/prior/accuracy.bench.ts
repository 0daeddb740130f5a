import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { mean, quantile, range } from 'd3-array';
import { round } from 'es-toolkit';
import { execa } from 'execa';
import PQueue from 'p-queue';
import { logUniform } from '../../scripts/prior/draw.ts';
import { stallOf } from '../../scripts/prior/polars.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import type { Stall } from '../../src-main/optimizer/prior/stall.ts';
import type { NamedSection } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import { randomStream, uniform } from '../../src-shared/random.ts';
import { NO_PYTHON } from '../jobs/peers.ts';
import { type PlainPoint, plainPolar } from '../optimizer/plain-xfoil.ts';
import type { Benchmark, BenchRow } from '../row.ts';

const DRAW = { seed: 2, sections: 160, thickness: [0.05, 0.24] };
/** In degrees. Sweeps go both ways from the easy angle. Those beyond the scored ones only show the stall. */
const ANGLES = { first: -2, easy: 2, attached: 7, scored: 14, last: 20 };
const FREE_AIR = { reScaling: 'fixed', mach: 0, tripTop: 1, tripBottom: 1, flap: null } as const;

interface Drawn extends NamedSection {
  /** NeuralFoil's, in steps of a quarter of a degree. */
  polar: PlainPoint[];
}

/** XFOIL's answer beside the prior's and the peer's. */
interface Compared {
  points: { solved: PlainPoint; ours: Prediction; peer: PlainPoint }[];
  stalls: { solved: Stall; ours: Prediction; peer: Stall }[];
}

async function compare(drawn: Drawn, air: Pick<Condition, 're' | 'ncrit'>): Promise<Compared> {
  const sweep = (angles: number[]): Promise<PlainPoint[]> =>
    plainPolar(
      seligText(drawn),
      air,
      angles.map((alpha) => `ALFA ${alpha}`),
    )
      // A sweep in which XFOIL hangs is left out for both.
      .catch(() => []);
  const below = await sweep(range(ANGLES.easy - 1, ANGLES.first - 1, -1));
  const polar = [...below.reverse(), ...(await sweep(range(ANGLES.easy, ANGLES.last + 1)))];
  const surfaces = surfacesOf(drawn.section);
  const predict = (value: number): Prediction =>
    bundledPrior().predict(surfaces, [{ ...FREE_AIR, ...air, given: 'alpha', value }], [['clMax']])[0];
  const [solved, peer] = [stallOf(polar), stallOf(drawn.polar)];
  return {
    points: polar
      .filter(({ alpha }) => alpha <= ANGLES.scored)
      .map((point) => ({
        solved: point,
        ours: predict(point.alpha),
        peer: drawn.polar[4 * (point.alpha - ANGLES.first)],
      })),
    stalls: solved && peer ? [{ solved, ours: predict(0), peer }] : [],
  };
}

/** `errors` holds the prior's, then the peer's. */
function errorRow(
  name: string,
  errors: number[][],
  show: (size: number) => string,
  isTarget = false,
): BenchRow {
  const [ours, peer] = [0, 1].map((whose) =>
    [0.5, 0.9].map((share) => Number(quantile(errors, share, (pair) => Math.abs(pair[whose])))),
  );
  return {
    name: `${name}: median and 90th percentile error of ${errors.length}`,
    measured: ours.map(show).join(', '),
    target: `${isTarget ? 'at most ' : ''}NeuralFoil xxlarge's ${peer.map(show).join(', ')}`,
    met: isTarget ? ours.every((size, place) => size <= peer[place]) : undefined,
  };
}

function spreadRow(name: string, sizes: number[]): BenchRow {
  const within = [1, 2, 3].map((limit) =>
    formatPercent(Number(mean(sizes, (size) => Number(Math.abs(size) < limit)))),
  );
  return { name: `${name}: errors within 1, 2 and 3 spreads`, measured: within.join(', ') };
}

function rowsOf({ points, stalls }: Compared): BenchRow[] {
  const decimals = (count: number) => (size: number) => size.toFixed(count);
  const drag = (name: string, isIn: (alpha: number) => boolean): BenchRow =>
    errorRow(
      name,
      points
        .filter(({ solved }) => isIn(solved.alpha))
        .map(({ solved, ours, peer }) => [Math.exp(ours.logCd), peer.cd].map((cd) => cd / solved.cd - 1)),
      (size) => formatPercent(size, 2),
      true,
    );
  const ofPoints = (name: 'cl' | 'cm'): number[][] =>
    points.map(({ solved, ours, peer }) => [ours[name] - solved[name], peer[name] - solved[name]]);
  const ofStalls = (name: keyof Stall): number[][] =>
    stalls.map(({ solved, ours, peer }) => [Number(ours[name]) - solved[name], peer[name] - solved[name]]);
  return [
    drag(`CD up to ${ANGLES.attached}°`, (alpha) => alpha <= ANGLES.attached),
    drag(`CD beyond ${ANGLES.attached}°`, (alpha) => alpha > ANGLES.attached),
    errorRow('CL', ofPoints('cl'), decimals(4)),
    errorRow('CM', ofPoints('cm'), decimals(4)),
    errorRow('Greatest CL', ofStalls('clMax'), decimals(3)),
    errorRow('Angle of the stall', ofStalls('stallAlpha'), decimals(2)),
    spreadRow(
      'CD',
      points.map(({ solved, ours }) => (ours.logCd - Math.log(solved.cd)) / ours.spread.logCd),
    ),
    spreadRow(
      'CL',
      points.map(({ solved, ours }) => (ours.cl - solved.cl) / ours.spread.cl),
    ),
    spreadRow(
      'Greatest CL',
      stalls.map(({ solved, ours }) => (Number(ours.clMax) - solved.clMax) / Number(ours.spread.clMax)),
    ),
  ];
}

/** The prior beside NeuralFoil, both against plain XFOIL, on real sections drawn at random. */
export const run: Benchmark = async () => {
  const python = process.env.FOILWRIGHT_PEER_PYTHON;
  if (!python) return [{ name: 'The prior against NeuralFoil', measured: NO_PYTHON }];
  const random = randomStream('accuracy', DRAW.seed);
  const flows = range(DRAW.sections).map(() => ({
    re: Math.round(logUniform(random, 1e5, 3e6)),
    ncrit: round(uniform(random, 5, 11), 1),
  }));
  const input = JSON.stringify({
    ...DRAW,
    flows,
    angles: range(ANGLES.first, ANGLES.last + 0.1, 0.25),
    size: 'xxlarge',
  });
  const { stdout } = await execa(python, [join(import.meta.dirname, 'peer.py')], {
    input,
    lines: true,
  });
  const compared = await new PQueue({ concurrency: availableParallelism() }).addAll(
    stdout.map((line, place) => () => compare(JSON.parse(line), flows[place])),
  );
  const solved = compared.filter(({ points }) => points.length > 0);
  return [
    {
      name: `Sections solved, for prior ${bundledPrior().version}`,
      measured: `${solved.length} of ${DRAW.sections}`,
    },
    ...rowsOf({
      points: solved.flatMap(({ points }) => points),
      stalls: solved.flatMap(({ stalls }) => stalls),
    }),
  ];
};
