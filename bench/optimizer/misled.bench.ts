import { mean } from 'd3-array';
import type { BenchOptions, BenchRow } from '../row.ts';
import { type Setup, withDesigns } from './campaigns.ts';
import { type Landscape, namedLandscape, OWN_POOLS, paperLandscape, scoresOn } from './pools.ts';
import { madeUpPrior, truthfulAdvisor, upsideDownPrior, wrongAdvisor } from './stand-ins.ts';

type Arm = (landscape: Landscape, seed: number) => Partial<Setup>;

const ALONE = { method: { prior: false } };

/** What good advice gains, and what wrong advice or a wrong prior costs. The advisors are stand-ins. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const paper = paperLandscape(shared);
  const longer = [paper, ...['re500k-ncrit7', ...OWN_POOLS].map((name) => namedLandscape(name, shared))].map(
    (landscape) => ({ ...landscape, problem: withDesigns(landscape.problem, 30) }),
  );
  const onPaper = (arm: Arm): Promise<number> => meanScore([paper], 150, arm);
  const onAll = (arm: Arm): Promise<number> => meanScore(longer, 14, arm);
  const [informed, alone, aloneLonger] = [
    await onPaper(() => ({})),
    await onPaper(() => ALONE),
    await onAll(() => ALONE),
  ];
  const wrong: Arm = (landscape) => ({ advisor: wrongAdvisor(landscape) });
  const wrongAlone: Arm = (landscape) => ({ ...ALONE, advisor: wrongAdvisor(landscape) });
  const truthful: Arm = (landscape, seed) => ({ ...ALONE, advisor: truthfulAdvisor(landscape, seed) });
  return [
    change('a confidently wrong advisor', informed, await onPaper(wrong), -1),
    change('a confidently wrong advisor, no prior', alone, await onPaper(wrongAlone), -1),
    change('a noisy, truthful advisor, no prior', alone, await onPaper(truthful), 5),
    change(
      'an upside-down prior for none (30 designs, all pools)',
      aloneLonger,
      await onAll(() => ({ prior: upsideDownPrior() })),
      -3,
    ),
    change(
      'a made-up prior for none (30 designs, all pools)',
      aloneLonger,
      await onAll(() => ({ prior: madeUpPrior() })),
      -3,
    ),
  ];
}

async function meanScore(landscapes: Landscape[], seeds: number, arm: Arm): Promise<number> {
  const means: number[] = [];
  for (const landscape of landscapes)
    means.push((await scoresOn(landscape, seeds, (seed) => arm(landscape, seed))).mean);
  return mean(means) ?? 0;
}

function change(cause: string, before: number, after: number, least: number): BenchRow {
  return {
    name: `S* with ${cause}`,
    measured: `${before.toFixed(1)} to ${after.toFixed(1)}`,
    target: least < 0 ? `falls by at most ${-least}` : `rises by at least ${least}`,
    met: after - before >= least,
  };
}
