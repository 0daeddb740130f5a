import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { listExamples } from '../../src-main/files/load-problem.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { UserError } from '../../src-shared/errors.ts';
import { explainIssues } from '../../src-shared/formats/issues.ts';
import { readYaml } from '../../src-shared/formats/yaml.ts';
import { parseProblem, problemToYaml } from '../../src-shared/problem/parse.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';

const clean = `name: Wing
shape:
  family: naca4
  m: {min: 1, max: 6, step: 1}
  p: 4
  t: {min: 8, max: 18}
  baseline: naca2412
points:
  - {cl: 0.5, re: 4e5}
  - alpha: 2.5
    re: 1e6
objective: min-drag
constraints: {thickness: {min: 0.09}, buildable: false}
`;
const readBaseline = (path) => {
  if (path === 'root.dat') return nacaByName('naca2410');
  throw new UserError(`Cannot read ${path}.`);
};
const parse = (text) => parseProblem(text, 'wing.yaml', readBaseline);

describe('forms that people type', () => {
  test.each([
    ['naca2412', 'NACA 2412'],
    ['family: naca4', 'Family: NACA4'],
    ['min-drag', 'Min Drag'],
    ['re: 4e5', 'Re: "400 000"'],
    ['re: 1e6', 're: 1,000,000'],
    ['1e6', '1000k'],
    ['1e6', '1M'],
    ['2.5', '2,500'],
    ['max: 18', 'max: 18%'],
    ['2.5', '2,5'],
    ['2.5', '2.5°'],
    ['0.09', '9%'],
    ['false', 'No'],
    ['p: 4', 'p:\t4'],
    ['  p: 4', '\u00a0\u00a0p:\u00a04'],
    ['objective:', 'description:\nobjective:'],
    ['\n', '\r\n'],
  ])('%j as %j', (from, to) => {
    expect(parse(clean.replaceAll(from, to))).toEqual(parse(clean));
  });

  test('text keeps its spelling, even where it looks like a number', () => {
    const { name, evaluator } = parse(
      `${clean.replace('Wing', '0012')}evaluator: {command: [run, 1.50, no]}`,
    );
    expect([name, evaluator.command]).toEqual(['0012', ['run', '1.50', 'no']]);
  });

  test('anchors and merge keys', () => {
    const text = clean.replace('{cl: 0.5,', '&cruise {cl: 0.5,').replace('alpha: 2.5', '<<: *cruise');
    expect(parse(text).points[1]).toMatchObject({ cl: 0.5, re: 1e6 });
  });
});

describe('faults give the line, the field and the cure', () => {
  test.each([
    ['thickness', 'thikness', 'line 13: constraints › thikness: unknown key. Did you mean "thickness"?'],
    ['step', 'stp', 'line 4: shape › m › stp: unknown key. Did you mean "step"?'],
    ['p: 4', 'p: four', 'line 5: shape › p: must be a number from 0 to 9 or {min, max, step}, not "four".'],
    ['p: 4', 'p: 40', 'line 5: shape › p: must be a number from 0 to 9'],
    ['p: 4', 'p: 4%', 'not "4%"'],
    ['    re: 1e6\n', '', 'line 10: points #2 › re: is missing. Give a number from 1000 to 1000000000.'],
    ['min-drag', 'drag', 'line 12: objective: must be one of min-drag, min-absolute-drag, max-lift-to-drag'],
    ['naca4', 'bezier', 'line 3: shape › family: must be one of naca4, cst'],
    ['0.09', '9', 'write 9%'],
    ['cl: 0.5', 'cl: 0,5', 'line 9: points #1 › 5: a comma splits a number'],
    ['1e6', '1e6\n    weight: 2,750', 'weight: "2,750" can be read in two ways. Write 2.75 or 2750.'],
    ['cl: 0.5', 'cl: 2°', 'not "2°"'],
    ['cl: 0.5', 'cl:0.5', 'a colon and a space'],
    ['  p: 4', '\tp: 4', 'line 5: YAML does not allow tabs'],
    ['p: 4', 'p: 4\n  P: 5', 'line 6: "p" is given twice'],
    ['naca2412', 'lost.dat', 'line 7: shape › baseline: Cannot read lost.dat.'],
    ['{min: 0.09}', '{min: 0.12, max: 0.1}', 'line 13: constraints › thickness'],
    ['name: Wing', '__proto__: {name: Wing}', 'line 1: __proto__: unknown key'],
    ['objective', '---\nobjective', 'second document'],
  ])('%j as %j', (from, to, message) => {
    expect(() => parse(clean.replace(from, to))).toThrow(message);
  });

  test('JSON input gets the same words', () => {
    const { error } = problemSchema.safeParse({ ...parse(clean), budget: { initial: 0, iteration: 3 } });
    expect(explainIssues(error, problemSchema).split('\n')).toEqual([
      'budget › iteration: unknown key. Did you mean "iterations"? The keys here are initial, iterations.',
      'budget › initial: must be a whole number from 1 to 20000.',
    ]);
    expect(explainIssues(error)).toContain('budget › initial: must be at least 1.');
  });

  const laughs = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  test.each([
    ['#'.repeat(2e6), 'limit of 1 MB'],
    ['['.repeat(5e5), 'nested deeper'],
    [`a0: &a0 x\n${laughs.join('\n')}`, 'more values than the limit'],
    [`a: [${'1,'.repeat(6e4)}]`, 'more entries than the limit'],
    ['a: &a [*a]', 'no anchor'],
  ])('limit %#', (text, message) => {
    expect(() => readYaml(text, z.unknown(), 'big.yaml')).toThrow(message);
  });

  test('a damaged file never crashes the reader', { timeout: 30_000 }, async () => {
    const junk = fc.oneof(
      fc.string({ maxLength: 4 }),
      fc.constantFrom('\n', '- ', ': ', '[', '&a ', '*a', '? ', '!!set ', '|\n'),
    );
    const isReadOrRefused = (at, cut, put) => {
      try {
        return parse(clean.slice(0, at) + put + clean.slice(at + cut)).points.length > 0;
      } catch (error) {
        return error instanceof UserError && error.message.startsWith('wing.yaml');
      }
    };
    await fc.assert(fc.property(fc.nat(clean.length), fc.nat(12), junk, isReadOrRefused), {
      seed: 3,
      numRuns: 600,
    });
  });
});

describe('saving', () => {
  test('examples, and a problem with its own coordinates, read back the same', () => {
    for (const problem of [
      ...listExamples().map((each) => each.problem),
      parse(clean.replace('naca2412', 'root.dat')),
    ]) {
      expect(parse(problemToYaml(problem))).toEqual(problem);
    }
  });

  test('any description reads back the same', { timeout: 30_000 }, async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary-ascii' }),
      fc.constantFrom('null', 'nUll', '~', '1e6', 'yes', '*a'),
    );
    const readsBack = (description) =>
      parse(problemToYaml({ ...parse(clean), description })).description === description;
    await fc.assert(fc.property(text, readsBack), { seed: 4, numRuns: 100 });
  });
});

test("the manual's problem files are valid", () => {
  const manual = readFileSync(new URL('../../docs/problem-file.md', import.meta.url), 'utf8');
  const names = [...manual.matchAll(/```yaml\r?\n([^`]+)```/g)].map(([, text]) => parse(text).name);
  expect(names).toEqual(['Thermal glider', 'Blade section', 'Tunnel series']);
});
