import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range, sumBy } from 'es-toolkit';
import { execaNode } from 'execa';
import { afterAll, expect, it } from 'vitest';
import { backwardPass } from '../../scripts/prior/backward.ts';
import { drawAngle, drawSetting, drawSweep } from '../../scripts/prior/conditions.ts';
import { datasetOf } from '../../scripts/prior/dataset.ts';
import { freshLayers } from '../../scripts/prior/fit.ts';
import { rowLoss } from '../../scripts/prior/loss.ts';
import { appendSample, readSamples, type Sample } from '../../scripts/prior/samples.ts';
import { compare, errorsOf } from '../../scripts/prior/scores.ts';
import { drawSection } from '../../scripts/prior/shapes.ts';
import { TEXTBOOK } from '../../scripts/prior/tune.ts';
import { BUNDLED_WEIGHTS, bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { mirrored } from '../../src-main/optimizer/prior/features.ts';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { blankTraces, forward, OUTPUT_COUNT } from '../../src-main/optimizer/prior/network.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { clearance } from '../../src-shared/airfoil/features.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';

const folder = mkdtempSync(join(tmpdir(), 'foilwright-prior-'));
afterAll(() => rmSync(folder, { recursive: true }));

const command = (name: string, ...options: string[]) =>
  execaNode(join(import.meta.dirname, '../../scripts/prior', `${name}.ts`), options, { cwd: folder });

/** Labelled by the bundled prior, which is far quicker than XFOIL and as good for testing a fit. */
const samples = range(150).map((index): Sample => {
  const random = randomStream('test', index);
  const surfaces = surfacesOf(drawSection(random));
  const setting = drawSetting(random);
  const conditions = drawSweep(random, drawAngle(random, surfaces)).map((value) => ({ ...setting, value }));
  const results = bundledPrior()
    .predict(surfaces, conditions)
    .map((point) => (random() < point.convergence ? { ...point, cd: Math.exp(point.logCd) } : null));
  return { name: `test/${index}`, surfaces, conditions, results };
});

it('draws only shapes whose surfaces do not cross', () => {
  expect(Math.min(...samples.map(({ surfaces }) => clearance(surfaces).value))).toBeGreaterThan(0);
});

it('finds the gradient that finite differences find', () => {
  const { inputs, targets } = datasetOf(samples.slice(0, 2), TEXTBOOK);
  const rows = targets.length;
  const layers = freshLayers([8, 8], randomStream('layers'));
  const traces = blankTraces(layers, rows);
  const slopes = mirrored(rows * OUTPUT_COUNT);
  const loss = () => {
    const outputs = forward(layers, inputs, rows, traces);
    return sumBy(range(rows), (row) => rowLoss(outputs, row, row === 0 ? null : targets[row], slopes));
  };
  const flat = (of: typeof layers) => of.flatMap(({ even, odd, bias }) => [even.values, odd.values, bias]);
  loss();
  const gradients = flat(backwardPass(layers, rows)(inputs, traces, slopes));
  for (const [group, values] of flat(layers).entries()) {
    for (const [at, value] of values.entries()) {
      const [above, below] = [1e-6, -1e-6].map((step) => {
        values[at] = value + step;
        return loss();
      });
      values[at] = value;
      expect(gradients[group][at]).toBeCloseTo((above - below) / 2e-6, 3);
    }
  }
});

it('learns from nothing, and resumes from earlier weights', async () => {
  for (const sample of samples) appendSample(join(folder, 'labelled.jsonl'), sample);
  const dragError = async (...options: string[]) => {
    await command('train', 'labelled.jsonl', '--out', 'weights.json', ...options);
    const errors = errorsOf(compare(priorOf(readModel(join(folder, 'weights.json'))), samples), 'logCd');
    return sumBy(errors, ({ size }) => size) / errors.length;
  };
  expect(await dragError('--width', '16', '--epochs', '60', '--rate', '0.02')).toBeLessThan(0.08);
  expect(await dragError('--from', BUNDLED_WEIGHTS, '--epochs', '0')).toBeLessThan(0.002);
});

it('generates the same samples after an interruption', async () => {
  const generate = (file: string, shapes: string) =>
    command('generate', file, '--seed', 'test', '--shapes', shapes, '--optimize-with', BUNDLED_WEIGHTS);
  await Promise.all([generate('whole.jsonl', '2'), generate('broken.jsonl', '1')]);
  appendFileSync(join(folder, 'broken.jsonl'), '{"name":"test/1","surf');
  await generate('broken.jsonl', '2');
  expect(readFileSync(join(folder, 'broken.jsonl'), 'utf8')).toBe(
    readFileSync(join(folder, 'whole.jsonl'), 'utf8'),
  );
  expect(
    readSamples(join(folder, 'whole.jsonl'))
      .flatMap(({ results }) => results)
      .filter(Boolean).length,
  ).toBeGreaterThan(3);
});

it('assesses a folder of sections', async () => {
  const points = nacaSection({ m: 2, p: 4, t: 12 }).map((point) => point.join(' '));
  writeFileSync(join(folder, 'section.dat'), ['section', ...points].join('\n'));
  const { stdout } = await command('assess', '.');
  expect(stdout).toContain(`Prior ${bundledPrior().version}, 1 sections`);
  expect(stdout).toMatch(/logCd +│ [1-6] +│ '\d\.\d\d %'/);
});
