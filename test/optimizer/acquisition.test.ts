import { deviation, mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { acquisitionOf } from '../../src-main/optimizer/acquisition.ts';
import { climbOf } from '../../src-main/optimizer/climb.ts';
import type { DesignVector } from '../../src-main/optimizer/design-vector.ts';
import {
  logChancePositive,
  logChanceSlopes,
  logExpectedImprovement,
  logImprovementSlopes,
} from '../../src-main/optimizer/gp/normal.ts';
import { fitOf } from '../../src-main/optimizer/model/fit.ts';
import { trainingDataOf } from '../../src-main/optimizer/model/training-data.ts';
import { Objective } from '../../src-main/optimizer/objective.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { SearchSpace } from '../../src-main/optimizer/search-space.ts';
import { TUNING } from '../../src-main/optimizer/tuning.ts';
import type { MethodInput } from '../../src-shared/campaign/method.ts';
import { addScaled, norm } from '../../src-shared/numerics/vector.ts';
import { gaussian, randomStream } from '../../src-shared/random.ts';
import { nacaProblem, type Physics, World } from './world.ts';

const CM_LIMIT = -0.09;
const shape = { family: 'naca4', m: { min: 1, max: 6 }, p: 4, t: { min: 8, max: 18 } } as const;
const problem = nacaProblem({
  shape,
  points: [{ alpha: { min: 2, max: 6 }, re: 1e6, cm: { min: CM_LIMIT } }],
});
const physics: Physics = ({ m, t, alpha }) => ({
  cl: 0.11 * (m + alpha),
  cd: 0.007 * Math.exp(((m - 4) / 5) ** 2 + ((t - 11) / 12) ** 2 + ((alpha - 4) / 6) ** 2),
  cm: -0.025 * m + 0.003 * Math.sin(t),
});

function fitted(method: MethodInput, solver = physics, prior: Prior = bundledPrior(), count = 7) {
  const { known } = new World(problem, { init: 'lhs', ...method }, solver).start(count);
  const data = trainingDataOf(known, new SearchSpace(problem, () => prior));
  const fit = fitOf(data);
  const acquisition = acquisitionOf(data, fit);
  const at = (...unit: number[]) => data.space.at(Float64Array.from(unit));
  return { data, fit, acquisition, model: acquisition.model, at };
}

/** How far a gradient is from central differences, as a share of their length. */
function errorOf(
  gradient: Float64Array,
  read: (x: DesignVector) => number,
  x: DesignVector,
  space: SearchSpace,
) {
  const along = (axis: number, shift: number) => read(space.at(x.unit.with(axis, x.unit[axis] + shift)));
  const expected = x.unit.map((_, axis) => (along(axis, 1e-3) - along(axis, -1e-3)) / 2e-3);
  return norm(addScaled(gradient.slice(), -1, expected)) / norm(expected);
}

const METHODS = [{}, { prior: false }, { strategy: 'gp-only' }];
const PLACES = [
  [0.45, 0.3, 0.6],
  [0.8, 0.7, 0.25],
];

describe('the model', () => {
  it('has a column for each output that the problem reads, and goes through the results', () => {
    const { data, model } = fitted({ prior: false });
    expect(model.columns.map(({ output }) => output)).toEqual(['cd', 'cl', 'cm']);
    const posteriors = model.posterior(data.solved.map(({ x }) => x));
    for (const [index, [logCd, cl]] of posteriors.entries()) {
      expect(logCd.mean).toBeCloseTo(Math.log(data.solved[index].points[0].cd), 1);
      expect(cl.mean).toBeCloseTo(data.solved[index].points[0].cl, 2);
    }
  });

  it('answers alike for a design alone and in a batch', () => {
    const { model, at } = fitted({});
    const xs = PLACES.map((place) => at(...place));
    expect(model.posterior(xs)).toEqual(xs.flatMap((x) => model.posterior([x])));
  });

  it('is surer of a design once it has been imagined, and leaves the original as it was', () => {
    const { acquisition, model, at } = fitted({ prior: false });
    const x = at(...PLACES[1]);
    const [[before]] = model.posterior([x]);
    expect(acquisition.fantasize(x).model.posterior([x])[0][0].sd).toBeLessThan(before.sd / 2);
    expect(model.posterior([x])[0][0]).toEqual(before);
  });

  it('learns an output that the prior does not predict from the results alone', () => {
    const real = bundledPrior();
    const silent: Prior = {
      version: 'no moment',
      predict: (...input) => real.predict(...input).map((point) => ({ ...point, cm: Number.NaN })),
    };
    const { fit, acquisition, at } = fitted({}, physics, silent, 1);
    expect(fit.outputs).toMatchObject({ logCd: { onPrior: true }, cm: { onPrior: false } });
    expect(Number.isFinite(acquisition.evaluate([at(...PLACES[0])])[0].score)).toBe(true);
  });

  it.each(METHODS)('has gradients that agree with differences under %o', (method) => {
    const { data, model, at } = fitted(method);
    for (const x of PLACES.map((place) => at(...place))) {
      for (const [column, gradient] of model.gradient(x).entries()) {
        for (const part of ['mean', 'sd'] as const) {
          const read = (near: DesignVector) => model.posterior([near])[0][column][part];
          expect(errorOf(gradient[part], read, x, data.space)).toBeLessThan(0.03);
        }
      }
    }
  });
});

describe('the objective and the acquisition', () => {
  it('agree with Monte Carlo on the posterior', () => {
    const { data, acquisition, model, at } = fitted({ prior: false });
    const x = at(0.513, 0.3, 0.8);
    const [posterior] = model.posterior([x]);
    const random = randomStream('draws');
    const draws = range(40_000).map(() => {
      const [logCd, cl, cm] = posterior.map((column) => column.mean + column.sd * gaussian(random));
      return { value: cl / Math.exp(logCd), feasible: Number(cm >= CM_LIMIT) };
    });
    const [objective] = new Objective(data.known, model).at(x, posterior);
    expect(objective.mean / Number(mean(draws, ({ value }) => value))).toBeCloseTo(1, 1.7);
    expect(objective.sd / Number(deviation(draws, ({ value }) => value))).toBeCloseTo(1, 1);

    const [{ logFeasibility, logImprovement }] = acquisition.evaluate([x]);
    const share = Number(mean(draws, ({ feasible }) => feasible));
    expect(Math.abs(share - 0.5)).toBeLessThan(0.45);
    expect(Math.exp(logFeasibility)).toBeCloseTo(share, 1.7);
    const bar = Number(data.best?.objective) * (1 + TUNING.acquisition.leastGain);
    const gain = mean(draws, ({ value, feasible }) => feasible * Math.max(0, value - bar));
    expect(Math.exp(logImprovement) / Number(gain)).toBeCloseTo(1, 1);
  });

  it.each(METHODS)('have a gradient that agrees with differences under %o, with failures', (method) => {
    const { data, acquisition, at } = fitted(method, (design) => (design.t > 16.5 ? null : physics(design)));
    const read = (near: DesignVector) => acquisition.evaluate([near])[0].logImprovement;
    expect(data.solved.length).toBeLessThan(data.tried.length);
    for (const x of PLACES.map((place) => at(...place)))
      expect(errorOf(climbOf(acquisition).gradient(x), read, x, data.space)).toBeLessThan(0.03);
  });

  it('lead to the limit when the objective reads the shape alone', () => {
    const points = [{ alpha: 4, re: 1e6, cd: { max: 0.008 } }];
    const thick = nacaProblem({ shape, points, objective: 'max-thickness' });
    const world = new World(thick, { prior: false }, (design) => physics({ alpha: 4, ...design }));
    const thickest = 11 + 12 * Math.sqrt(Math.log(8 / 7));
    expect(world.start().iterate(12).best.design.t).toBeGreaterThan(thickest - 0.3);
  });
});

it.each([
  ['log expected improvement', logExpectedImprovement, logImprovementSlopes],
  ['the log of a chance', logChancePositive, logChanceSlopes],
])('%s has the slopes of its differences, far into both tails', (_, value, slopes) => {
  for (const mean of [-600, -30, -2.1, -1.9, 0, 3, 200]) {
    const found = slopes({ mean, sd: 2 });
    const byMean = (value({ mean: mean + 1e-5, sd: 2 }) - value({ mean: mean - 1e-5, sd: 2 })) / 2e-5;
    const bySd = (value({ mean, sd: 2 + 1e-5 }) - value({ mean, sd: 2 - 1e-5 })) / 2e-5;
    expect(Math.abs(found.mean - byMean)).toBeLessThan(1e-5 * (1 + Math.abs(byMean)));
    expect(Math.abs(found.sd - bySd)).toBeLessThan(1e-5 * (1 + Math.abs(bySd)));
  }
});
