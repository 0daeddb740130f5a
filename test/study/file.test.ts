import { expect, test } from 'vitest';
import { readStudy } from '../../src-main/study/read-study.ts';
import { studySource } from '../../src-main/study/source.ts';
import { needsClaude } from '../../src-shared/campaign/method.ts';
import { plannedRuns } from '../../src-shared/study/study.ts';
import { MODEL, SMALL_PROBLEM, studyFrom } from './support.ts';

const ONE = 'methods: [{name: A}]\n';

test("the bundled paper has both experiments' arms and eleven comparisons; the baselines need no key", () => {
  const paper = readStudy(studySource('paper'), { model: MODEL });
  expect(paper.arms.map(plannedRuns)).toEqual([...Array(9).fill(1000), ...Array(6).fill(30)]);
  expect(paper.comparisons).toHaveLength(11);
  const { arms } = readStudy(studySource('Baselines'), { model: MODEL });
  expect(arms.some(({ method }) => needsClaude(method))).toBe(false);
});

test("the paper's advised strategies mean Claude unless the file says otherwise", () => {
  const { arms, comparisons } = studyFrom(
    `${SMALL_PROBLEM}methods: [{name: A, strategy: cycle-3}, {name: B, strategy: cycle-3, advisor: builtin}, {name: C}]`,
  );
  expect(arms.map(({ method }) => [method.advisor, method.model, method.init])).toEqual([
    ['claude', MODEL, 'random'],
    ['builtin', undefined, 'random'],
    ['builtin', undefined, 'random'],
  ]);
  expect(comparisons.map(String)).toEqual(['B,A', 'C,A']);
});

test('a recipe changes with whatever changes results, and with nothing else', () => {
  const recipe = (text: string) => studyFrom(text).arms[0].recipe;
  const plain = recipe(SMALL_PROBLEM + ONE);
  expect(recipe(`${SMALL_PROBLEM}  name: Other\nrepeats: 3\nmodel: other\nmethods: [{name: B}]`)).toBe(plain);
  expect(recipe(`${SMALL_PROBLEM}methods: [{name: A, shortlistSize: 4}]`)).not.toBe(plain);
  expect(recipe(SMALL_PROBLEM.replace('iterations: 3', 'iterations: 4') + ONE)).not.toBe(plain);
  expect(recipe(`${SMALL_PROBLEM}pool: none\n${ONE}`)).not.toBe(plain);
});

test('a study reads the problem, baseline and pool that it names', () => {
  const problem =
    'shape: {family: naca4, m: {min: 1, max: 2, step: 1}, p: 4, t: 9}\npoints: [{alpha: 2, re: 1e5}]\nobjective: min-drag';
  const { pool } = studyFrom(`Problem: jobs\\mine.yaml\r\nPool: Pool.csv\r\n${ONE}`, {
    'mine.yaml': problem,
    'pool.csv': 'm;re;alpha;cl;cd;cm\n1;1e5;2;0,3;0,01;0\n2;1e5;2;0,4;0,02;0\n',
  });
  expect(pool?.rows.map(({ coefficients }) => coefficients.cd)).toEqual([0.01, 0.02]);
  const inline = `problem: {shape: {family: cst, baseline: NACA 2412}, points: [{cl: 0.5, re: 4e5}], objective: min-drag}\n`;
  expect(studyFrom(inline + ONE).problem.shape.baseline).toBe('naca2412');
  expect(() => studyFrom(inline.replace('NACA 2412', 'wing.dat') + ONE)).toThrow(/line 1.*needs wing\.dat/);
});

test.each([
  [ONE, /problem.*is missing/],
  [`problem: nothing\n${ONE}`, /line 1.*no file or example named "nothing"/],
  [SMALL_PROBLEM, /methods.*is missing/],
  [`${SMALL_PROBLEM}methods: [{name: A}, {name: A}]`, /two methods are named "A"/],
  [`${SMALL_PROBLEM}methods: [{name: A, stratgy: auto}]`, /line 6.*strategy/],
  [`${SMALL_PROBLEM}methods: [{name: A, init: single, roles: {boss: x}}]`, /nodes of single are: proposer/],
  [`${SMALL_PROBLEM}${ONE}comparisons: [[a, Z]]`, /line 7.*no method is named "Z"/],
  [`${SMALL_PROBLEM}${ONE}seeds: [1, 1]`, /listed twice/],
  [`${SMALL_PROBLEM}${ONE}seeds: [1, 2]\nrepeats: 5`, /either a list of seeds/],
  [`${SMALL_PROBLEM}${ONE}repeats: 10000\nreruns: 1000`, /at most 100,000/],
  [`${SMALL_PROBLEM}  evaluator: manual\n${ONE}`, /must name a CSV/],
  ['experiments: [study.yaml]', /joins experiments itself/],
  ['experiments: [baselines]\nrepeats: 2', /line 2.*own file/],
])('a faulty file is refused with its cause (%#)', (text, message) => {
  expect(() => studyFrom(text)).toThrow(message);
});
