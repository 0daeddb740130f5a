import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, range } from 'd3-array';
import { afterAll, expect, it } from 'vitest';
import { drawSetting } from '../../scripts/prior/conditions.ts';
import { BOLD, MODEST } from '../../scripts/prior/latitude.ts';
import { optimized } from '../../scripts/prior/optimize.ts';
import { stallOf, withoutFalse } from '../../scripts/prior/polars.ts';
import { RECIPE } from '../../scripts/prior/recipe.ts';
import { readSamples } from '../../scripts/prior/samples.ts';
import { drawStart } from '../../scripts/prior/shapes.ts';
import { runStages } from '../../scripts/prior/stages.ts';
import { BUNDLED_MODEL, bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { Network } from '../../src-main/optimizer/prior/network.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { READINGS } from '../../src-main/optimizer/prior/readings.ts';
import { shapeTerms } from '../../src-main/optimizer/prior/thin-airfoil.ts';
import { clearance } from '../../src-shared/airfoil/features.ts';
import { nacaSurfaces } from '../../src-shared/airfoil/naca.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';

const root = mkdtempSync(join(tmpdir(), 'foilwright-prior-'));
afterAll(() => rmSync(root, { recursive: true }));

const polar = (...rows: number[][]) => rows.map(([alpha, cl, cd = 0.01]) => ({ alpha, cl, cd, cm: 0 }));

it('draws and optimizes only shapes whose surfaces do not cross', () => {
  for (const index of range(100)) {
    const random = randomStream('test', index);
    const drawn = drawStart(random);
    const { section } =
      index < 8 ? optimized(random, bundledPrior(), drawn, drawSetting(random), BOLD) : { section: drawn };
    expect(clearance(surfacesOf(section)).value).toBeGreaterThan(0);
  }
});

it('finds the first peak of lift that holds for 2 degrees', () => {
  const parabola = polar(
    ...[9, 10.5, 12, 13.5, 15].map((alpha) => [alpha, 1.5 - 0.005 * (alpha - 12.4) ** 2]),
  );
  expect(stallOf(parabola)).toEqual({ clMax: expect.closeTo(1.5, 9), stallAlpha: expect.closeTo(12.4, 9) });
  expect(stallOf(polar([7, 1], [8, 1.1], [9, 1.09], [10, 1.2], [11, 0.8]))).toEqual({
    clMax: 1.2,
    stallAlpha: 10,
  });
  expect(stallOf(polar([7, 1], [8, 1.1], [9, 1.2]))).toBeNull();
});

it('leaves out a drag far below its neighbours, and keeps a drag bucket', () => {
  const points = polar([0, 0, 0.01], [1, 0.1, 0.007], [2, 0.2, 0.0071], [3, 0.3, 0.004], [4, 0.4, 0.011]);
  expect(withoutFalse(points, 1e6).map(({ alpha }) => alpha)).toEqual([0, 1, 2, 4]);
});

it("finds the weights' gradient that differences find", () => {
  const { network } = readModel(BUNDLED_MODEL, new Network(true));
  const condition = drawSetting(randomStream('flow'));
  const terms = shapeTerms(nacaSurfaces({ m: 3, p: 4, t: 13 }), null);
  const point = { terms, condition, given: 'alpha', value: 4, re: 5e5 } as const;
  const place = () => ({ pass: network.forward([point]), row: 0, point });
  const first = place();
  first.pass.tape.backward(() => READINGS.cd(first, 1));
  const gradients = network.arena.gradients.slice();
  const sloped = network.layers.learned
    .flatMap(({ matrix, bias }) => [matrix, bias])
    .map(({ at, rows, columns }) =>
      range(at, at + rows * columns).reduce((a, b) =>
        Math.abs(gradients[a]) > Math.abs(gradients[b]) ? a : b,
      ),
    );
  for (const at of sloped) {
    const weight = network.arena.values[at];
    const [above, below] = [1e-3, -1e-3].map((step) => {
      network.arena.values[at] = weight + step;
      return READINGS.cd(place(), 0);
    });
    network.arena.values[at] = weight;
    expect(Math.abs((above - below) / 2e-3 - gradients[at])).toBeLessThan(
      1e-3 + 0.01 * Math.abs(gradients[at]),
    );
  }
  expect(sloped.filter((at) => gradients[at] !== 0).length).toBeGreaterThan(network.layers.learned.length);
});

it('learns from nothing, and makes the same weights after an interruption', async () => {
  const schedule = { steps: 150, batch: 16, rate: 0.01, decay: 0 };
  const recipe = {
    sets: {
      drawn: RECIPE.sets.drawn,
      improved: { ...RECIPE.sets.drawn, search: { on: 'first', latitude: MODEST } },
    },
    stages: [
      { name: 'first', samples: { drawn: [[0, 3]] }, schedule },
      {
        name: 'second',
        samples: { drawn: [[0, 3]], improved: [[0, 2]] },
        schedule: { ...schedule, steps: 10 },
      },
    ],
  };
  const [whole, broken] = [join(root, 'whole'), join(root, 'broken')];
  const model = readModel(await runStages(recipe, whole, () => {}));
  const errors = [...readSamples(join(whole, 'drawn.jsonl'))].flatMap(({ surfaces, setting, points }) =>
    points.filter(Boolean).map(({ alpha, cd }) => {
      const [{ logCd }] = priorOf(model).predict(surfaces, [{ ...setting, value: alpha }]);
      return Math.abs(logCd - Math.log(cd));
    }),
  );
  expect(median(errors)).toBeLessThan(0.1);

  cpSync(whole, broken, { recursive: true, filter: (path) => !/second|improved/.test(path) });
  const [line] = readFileSync(join(whole, 'improved.jsonl'), 'utf8').split('\n');
  appendFileSync(join(broken, 'improved.jsonl'), `${line}\n{"name":"improved/1","surf`);
  expect(readModel(await runStages(recipe, broken, () => {})).version).toBe(model.version);
});
