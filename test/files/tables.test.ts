import { csvParseRows } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { readPool } from '../../src-main/evaluation/pool/read.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { writeCsv } from '../../src-shared/formats/csv.ts';
import { historyCsv } from '../../src-shared/formats/history-csv.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { THREE_POINT_GLIDER } from '../support/three-point-glider.ts';

const problem = loadProblem('paper-benchmark');
const clean = 'm,p,t,alpha,cl,cd,cm\n6,4,9,5.5,1.229,0.00833,-0.151\n2,4,12,8,failed,,\n';
const read = (text) => readResultsCsv(text, problem, 'runs.csv');
const withColumn = (name, value) =>
  clean.replace('cm\n', `cm,${name}\n`).replace('-0.151', `-0.151,${value}`);

test('text stays text in a spreadsheet, and negative numbers stay numbers', () => {
  const cells = ['=cmd()', ' @sum', '-1+2', 'a;=b', 'say "hi",\nthen go', -0.15, null, Number.NaN];
  expect(csvParseRows(writeCsv([cells]))).toEqual([
    ["'=cmd()", "' @sum", "'-1+2", "a;'=b", 'say "hi",\nthen go', '-0.15', '', ''],
  ]);
});

test("a pool's line of units is passed over, as in any table", () => {
  const pool = readPool('m,p,t,alpha,cl,cd,cm\n%,-,%,deg,-,-,-\n6,4,9,5,1.229,0.00833,-0.151\n', problem);
  expect(pool.map(({ coefficients }) => coefficients.cd)).toEqual([0.00833]);
});

describe('earlier results', () => {
  test('measured rows are confirmed, and failed rows stay failed', () => {
    expect(read(clean)).toEqual([
      {
        design: { m: 6, p: 4, t: 9, alpha: 5.5 },
        points: [{ status: 'confirmed', alpha: 5.5, cl: 1.229, cd: 0.00833, cm: -0.151 }],
      },
      { design: { m: 2, p: 4, t: 12, alpha: 8 }, points: [{ status: 'failed', cause: expect.any(String) }] },
    ]);
  });

  test.each([
    ['semicolons and decimal commas', clean.replaceAll(',', ';').replaceAll('.', ',')],
    ['tabs', clean.replaceAll(',', '\t')],
    ['aligned columns', clean.replaceAll(',', '   ')],
    ['a title and empty rows', `Tunnel, May\n\n${clean.replaceAll('\n', '\r\n,,,\r\n')}Checked twice`],
    ['headings with units', clean.replace('alpha,cl,cd', 'AoA (deg), C_L [-] ,CD')],
    ['a line of units', clean.replace('\n', '\n%,,%,deg,,,\n')],
    ['#N/A', clean.replace('failed,,', '#N/A,#N/A,#N/A')],
    ["the problem's Reynolds number", withColumn('Re', '"1,000,000"')],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual(read(clean));
  });

  test.each([
    [clean.replace('12', '120'), 'line 3: column t: 120 is outside the range from 1 to 40'],
    [clean.replace('0.00833', '83.3'), 'line 2: CD 83.3 looks like drag counts'],
    [clean.replace('0.00833', '0.000833'), 'line 2: CD 0.000833 is less than any section has'],
    [withColumn('tripTop', '0.1'), "column tripTop: 0.1 is not the problem's 1"],
    [withColumn('flap', '3'), "column flap: 3 is not the problem's 0"],
    [clean.replace('1.229', '1.2x9'), 'line 2: column cl: "1.2x9" is not a number'],
    [clean.replace('failed', ''), 'line 3: column cl: the cell is empty'],
    [clean.replace(',cd', ',drag'), 'line 1: there is no column for cd'],
    [clean.replaceAll('.', ','), 'semicolons'],
    [clean.replace('2,4,12,8', '6,4,9,5.5'), 'line 3: this design is also on line 2'],
    [withColumn('re', '5e5'), "column re: Re 500000 is not the problem's 1000000"],
    [withColumn('CD', '0.01'), 'two columns are named cd'],
    [withColumn('note', '"two\nlines"').replace('12', '120'), 'line 4'],
    [withColumn('status', 'doubtful'), 'not a status'],
    [clean.repeat(15_000), 'more rows than the limit'],
    [clean.split('\n')[0], 'no results'],
  ])('refusal %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('a history reads back, and no result gains trust on the way', () => {
    const glider = loadProblem(THREE_POINT_GLIDER);
    const space = designSpace(glider);
    const results = ['confirmed', 'converged', 'unconfirmed', 'timeout'].map((status, index) => ({
      design: space.snap({ upper2: space.home.upper2 + index / 300 }),
      points: glider.points.map(({ cl }) =>
        status === 'timeout'
          ? { status, cause: '=cmd(), "late"\nagain' }
          : { status, alpha: -0.5, cl, cd: 0.00712, cm: -0.05, transitionTop: 0.6, transitionBottom: 1 },
      ),
    }));
    const observations = results.map(({ design, points }, index) => ({
      ...{ index, iteration: 0, design, chosenBy: 'start' },
      evaluation: { source: 'command', points },
      outcome: assess(glider, null, points, null),
    }));
    expect(readResultsCsv(historyCsv(glider, observations), glider)).toMatchObject(results);
  });
});
