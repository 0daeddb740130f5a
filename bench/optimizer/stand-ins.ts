import { extent, sort } from 'd3-array';
import type { LanguageAdvisor } from '../../src-main/advisor/contract.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { gaussian, randomStream } from '../../src-shared/random.ts';
import type { Landscape } from './pools.ts';

/** The truthful advisor's error, as a share of the objective's range. */
const NOISE = 0.1;
const FAVOURITES = 8;

/** As sure of itself as the bundled prior, but it takes high drag for low and low for high. */
export function upsideDownPrior(): Prior {
  const prior = bundledPrior();
  return {
    version: 'upside-down',
    predict: (surfaces, conditions) =>
      prior
        .predict(surfaces, conditions)
        .map((point) => ({ ...point, logCd: 2 * Math.log(0.012) - point.logCd })),
  };
}

/** Sure of itself, and blind to the real flow: its drag rises and falls with the shape and the angle. */
export function madeUpPrior(): Prior {
  const spread = { alpha: 0, cl: 0.01, logCd: 0.02, cm: 0.003 };
  return {
    version: 'made-up',
    predict(surfaces, conditions) {
      const { thickness, camber, camberPosition } = measureShape(surfaces);
      return conditions.map(({ value: alpha }) => ({
        alpha,
        cl: 1,
        logCd:
          Math.log(0.008) +
          0.3 * Math.sin(40 * thickness + alpha / 2) -
          0.3 * Math.cos(50 * camber + 3 * camberPosition),
        cm: 0,
        transitionTop: 0.5,
        transitionBottom: 0.5,
        spread,
        convergence: 1,
      }));
    },
  };
}

/** Knows the pool, with a fresh error in every answer. */
export function truthfulAdvisor(landscape: Landscape, seed: number): LanguageAdvisor {
  const [worst = 0, best = 0] = extent(landscape.truth, ({ objective }) => objective);
  const random = randomStream('advisor', seed);
  const sd = NOISE * (best - worst);
  return advisorWho(landscape, (objective) => (objective ?? worst) + sd * gaussian(random), sd);
}

/** Takes the worst designs for the best, and has no doubt of it. */
export function wrongAdvisor(landscape: Landscape): LanguageAdvisor {
  const [worst = 0, best = 0] = extent(landscape.truth, ({ objective }) => objective);
  return advisorWho(landscape, (objective) => worst + best - (objective ?? worst), (best - worst) / 200);
}

/** Its region is the box around the designs that it believes best. */
function advisorWho(
  { problem, truth }: Landscape,
  believes: (objective?: number) => number,
  sd: number,
): LanguageAdvisor {
  const space = designSpace(problem);
  const objectives = new Map(truth.map(({ design, objective }) => [space.key(design), objective]));
  const belief = (design: Design): number => believes(objectives.get(space.key(design)));
  const unused = (): Promise<never> => Promise.reject(new Error('This advisor only advises and predicts.'));
  return {
    async advise() {
      const favourites = sort(truth, ({ objective }) => -believes(objective)).slice(0, FAVOURITES);
      const bounds = space.variables.map(({ name }) => {
        const [min, max] = extent(favourites, ({ design }) => design[name]);
        return [name, { min, max }];
      });
      return {
        hypothesis: '',
        region: Object.fromEntries(bounds),
        cites: [],
        advisor: 'claude',
        model: 'stand-in',
      };
    },
    predict: async (_consultation, _belief, designs) =>
      designs.map((design) => ({ mean: belief(design), sd })),
    proposeStarts: unused,
    takeTurn: unused,
    regionFromText: unused,
    answer: unused,
  };
}
