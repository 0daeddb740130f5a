import { availableParallelism } from 'node:os';
import { greatest, mean } from 'd3-array';
import PQueue from 'p-queue';
import type { BenchOptions, BenchRow } from '../row.ts';
import { PEERS, type PeerScores, peersOn } from './peers.ts';
import {
  describeScores,
  type Landscape,
  namedLandscape,
  OWN_POOLS,
  paperLandscape,
  type Scores,
  scoresOn,
} from './pools.ts';

const SEEDS = 100;
const PEER_SEEDS = 20;

interface Standing {
  landscape: Landscape;
  informed: Scores;
  alone: Scores;
  peers: PeerScores[];
}

/** `auto` beside the peers, from 5 random starts and 10 iterations. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const others = ['re500k-ncrit7', ...OWN_POOLS].map((name) => namedLandscape(name, shared));
  const landscapes = [paperLandscape(shared), ...others];
  const queue = new PQueue({ concurrency: availableParallelism() });
  const peers = await queue.addAll(
    landscapes.map((landscape) => () => peersOn(landscape, shared, PEER_SEEDS)),
  );
  const standings: Standing[] = [];
  for (const [index, landscape] of landscapes.entries()) {
    const informed = await scoresOn(landscape, SEEDS, () => ({}));
    const alone = await scoresOn(landscape, SEEDS, () => ({ method: { prior: false } }));
    standings.push({ landscape, informed, alone, peers: peers[index] });
  }

  const [paper, second] = standings;
  return [
    ...standings.flatMap(poolRows),
    {
      name: `${second.landscape.name}: runs that find the optimum, with the prior`,
      measured: `${Math.round(100 * second.informed.optimal)} %`,
      target: 'at least a third',
      met: second.informed.optimal >= 1 / 3,
    },
    overallRow(standings),
    timeRow(paper),
  ];
}

function poolRows({ landscape: { name }, informed, alone, peers }: Standing, index: number): BenchRow[] {
  const bestPeer = greatest(peers, (peer) => peer.mean);
  const least = index === 0 ? 99 : bestPeer && 100 - (100 - bestPeer.mean) / 4;
  const reason = index === 0 ? '' : " (a quarter of the best peer's regret)";
  return [
    {
      name: `${name}: S* of auto, with the prior`,
      measured: describeScores(informed),
      ...(least && { target: `at least ${least.toFixed(1)}${reason}`, met: informed.mean >= least }),
    },
    { name: `${name}: S* of auto, no prior`, measured: describeScores(alone) },
    ...peers.map((peer) => ({ name: `${name}: S* of ${peer.name}`, measured: describeScores(peer) })),
  ];
}

function overallRow(standings: Standing[]): BenchRow {
  const ours = mean(standings, ({ alone }) => alone.mean) ?? 0;
  const row = { name: 'Mean S* over all pools, no prior', measured: ours.toFixed(1) };
  const overall = standings[0].peers.map(({ name }, place) => ({
    name,
    score: mean(standings, ({ peers }) => peers[place].mean) ?? 0,
  }));
  const best = greatest(overall, ({ score }) => score);
  if (!best) return { ...row, target: 'peers skipped: set FOILWRIGHT_PEER_PYTHON' };
  return { ...row, target: `at least ${best.score.toFixed(1)} (${best.name})`, met: ours >= best.score };
}

function timeRow({ informed, alone, peers }: Standing): BenchRow {
  const milliseconds = (seconds: number): string => `${Math.round(1000 * seconds)} ms`;
  const optuna = peers.find(({ name }) => name === PEERS['optuna-gp']);
  return {
    name: "The optimizer's time for a run on the paper's pool, with no cache from another",
    measured: `${milliseconds(informed.seconds)}; ${milliseconds(alone.seconds)} with no prior`,
    ...(optuna && {
      target: `at most ${milliseconds(optuna.seconds / 10)}, a tenth of Optuna's`,
      met: informed.seconds <= optuna.seconds / 10,
    }),
  };
}
