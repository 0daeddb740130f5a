import { formatScore } from '../../src-shared/report/study/tables.ts';
import type { Benchmark } from '../row.ts';
import { timedStudy } from './study.ts';

const plain = (name: string, init: string): object => ({ name, init, strategy: 'gp-only' });

export const run: Benchmark = async () => {
  const single = await timedStudy({ repeats: 300, methods: [plain('GP only', 'random')] });
  const final = single.methods[0].scores?.final;
  const { methods, seconds, cpuSeconds, peakMegabytes } = await timedStudy(
    {
      repeats: 50,
      reruns: 20,
      methods: [plain('Random', 'random'), plain('Latin hypercube', 'lhs'), plain('Sobol', 'sobol')],
    },
    ['--threads', '2'],
  );
  return [
    {
      name: 'gp-only, final S* over 300 seeds (mean ± SD)',
      measured: formatScore(final),
      target: '77 to 83 (paper 78.8)',
      met: final !== undefined && final.mean >= 77 && final.mean <= 83,
    },
    ...methods.map(({ name, scores }) => ({
      name: `${name} starts, final S* over 50 sets of 20 runs (paper: around 80)`,
      measured: `${formatScore(scores?.final)}, from ${formatScore(scores?.start)}`,
    })),
    {
      name: "The paper's 3,000 baseline runs on 2 threads",
      measured: `${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU)`,
      target: '120 s',
      met: seconds <= 120,
    },
    {
      name: 'Their peak memory',
      measured: `${peakMegabytes.toFixed(0)} MB`,
      target: '500 MB',
      met: peakMegabytes < 500,
    },
  ];
};
