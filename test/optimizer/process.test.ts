import { describe, expect, it } from 'vitest';
import { GaussianProcess } from '../../src-main/optimizer/gp/gaussian-process.ts';
import { likelihoodOf } from '../../src-main/optimizer/gp/likelihood.ts';
import { logExpectedImprovement } from '../../src-main/optimizer/gp/normal.ts';
import { train } from '../../src-main/optimizer/gp/train.ts';
import { randomStream } from '../../src-shared/random.ts';
import reference from './sklearn-reference.json' with { type: 'json' };
import { nacaProblem, World } from './world.ts';

const designOf = ([m, p, t, alpha]: number[]) => ({ m, p, t, alpha });

function sampleOf(size: number, ...outputs: ((point: Float64Array) => number)[]) {
  const random = randomStream('sample');
  const inputs = Array.from({ length: size }, () => Float64Array.of(random(), random()));
  return { inputs, outputs: outputs.map((output) => Float64Array.from(inputs, output)) };
}

describe('the Gaussian process', () => {
  it.each(reference)("matches scikit-learn's posterior and EI to 1e-8 (%#)", (expected) => {
    const values = [...expected.values];
    const world = new World(nacaProblem(), { strategy: 'gp-only' }, () => ({ cl: values.shift(), cd: 1 }));
    for (const design of expected.designs) world.solve(designOf(design));
    const objective = { ...expected.kernel, trendVariance: 0, offsetVariance: 0, onPrior: false };

    for (const [index, query] of expected.queries.entries()) {
      const only = Object.entries(designOf(query)).map(([name, value]) => [name, { min: value, max: value }]);
      const steering = { advised: null, binding: Object.fromEntries(only) };
      const [found] = world.optimizer.shortlist(world.known, { outputs: { objective } }, steering).candidates;
      expect(found.surrogate.mean).toBeCloseTo(expected.mean[index], 8);
      expect(found.surrogate.sd).toBeCloseTo(expected.sd[index], 8);
      expect(found.improvement).toBeCloseTo(expected.improvement[index], 8);
    }
  });

  it('has a likelihood whose gradient agrees with finite differences', () => {
    const likelihood = likelihoodOf(
      sampleOf(
        12,
        ([x, y]) => Math.sin(5 * x) + y,
        ([x, y]) => x * y,
      ),
      2,
    );
    const kernelOf = ([first, second, signalVariance, noiseVariance, trendVariance]: number[]) => ({
      lengthScales: [first, second],
      signalVariance,
      noiseVariance,
      trendVariance,
      offsetVariance: 0.3,
    });
    const values = [0.4, 0.9, 1.3, 0.02, 0.7];
    const gradient = new Float64Array(5);
    likelihood(kernelOf(values), gradient);
    for (const [index, value] of values.entries()) {
      const at = (shift: number) => likelihood(kernelOf(values.with(index, value * Math.exp(shift))));
      expect(gradient[index]).toBeCloseTo((at(1e-5) - at(-1e-5)) / 2e-5, 5);
    }
  });

  it('learns which axis matters, and how noisy the results are', () => {
    const noise = randomStream('noise');
    const { kernel } = train(
      sampleOf(60, ([x]) => Math.sin(8 * x) + 0.35 * (noise() - 0.5)),
      {
        dimensions: 2,
        length: [0.5, 1],
        anisotropy: 1,
        signal: [1, 1],
        noise: [1e-3, 2],
        trend: [0, 0],
        offsetVariance: 0,
      },
      { restarts: 0, evaluations: 40, random: randomStream('unused') },
    );
    expect(kernel.lengthScales[1]).toBeGreaterThan(5 * kernel.lengthScales[0]);
    expect(Math.sqrt(kernel.noiseVariance)).toBeCloseTo(0.1, 1);
  });

  it('copes with the same point twice and no noise', () => {
    const point = Float64Array.of(0.3);
    const process = new GaussianProcess(
      { inputs: [point, point], outputs: [Float64Array.of(2, 2)] },
      { lengthScales: [1], signalVariance: 1, noiseVariance: 0, trendVariance: 0, offsetVariance: 0 },
    );
    expect(process.posterior(point).sd).toBeLessThan(1e-4);
    expect(process.posterior(point).means[0]).toBeCloseTo(2, 6);
  });
});

describe('log expected improvement', () => {
  it('stays finite and ordered far below where the improvement underflows', () => {
    const gains = [3, 0, -0.999, -1.001, -5, -40, -9_999, -10_001, -1e7];
    const logs = gains.map((gain) => logExpectedImprovement({ mean: gain, sd: 1 }));
    expect(logs.every(Number.isFinite)).toBe(true);
    expect(logs).toEqual(logs.toSorted((first, second) => second - first));
    expect(logs[2] - logs[3]).toBeLessThan(0.005);
  });

  it('is the log of the gain when nothing is uncertain', () => {
    expect(logExpectedImprovement({ mean: 2, sd: 0 })).toBeCloseTo(Math.log(2), 12);
  });
});
