import { describe, expect, test } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { listExamples } from '../../src-main/files/load-problem.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { exportSection } from '../../src-shared/formats/export-section.ts';
import { polarFile } from '../../src-shared/formats/polar-file.ts';
import { xfoilName } from '../../src-shared/formats/selig.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

const named = nacaByName('naca6409');
const xfoil = new Xfoil();
const { signal } = new AbortController();

describe('sections', () => {
  test.each(['dat', 'csv'])(
    'a saved %s gives the drag of NACA 6409 again',
    { timeout: 60_000 },
    async (format) => {
      const { text, fileName } = exportSection(named, format);
      const { section, notes } = readCoordinates(text, fileName);
      const flow = {
        given: 'alpha',
        value: 5,
        re: 1e6,
        reScaling: 'fixed',
        mach: 0,
        ncrit: 5,
        tripTop: 1,
        tripBottom: 1,
      };
      const { result } = await xfoil.solve([{ section, flow }], signal);
      expect(notes).toEqual([]);
      expect(result[0].point.cd).toBeCloseTo(0.00833, 5);
    },
  );

  test.each([
    ['E387', 'E387'],
    ['0.5 0.1', 'Section 0.5 0.1'],
    ['NaN, Inf', 'Section NaN, Inf'],
    ['# root\nQUIT', 'root QUIT'],
    ['', 'Section'],
  ])('the name %j is saved as %j', (name, saved) => {
    expect(xfoilName(name)).toBe(saved);
  });

  test('a DXF is one closed polyline at the chord', () => {
    const lines = exportSection(named, 'dxf', 250).text.trim().split('\n');
    const groups = lines.flatMap((code, index) => (index % 2 ? [] : [`${code}=${lines[index + 1]}`]));
    expect(groups.filter((group) => group === '0=VERTEX')).toHaveLength(named.section.length);
    expect(groups).toEqual(expect.arrayContaining(['70=1', '10=250.00000', '10=0.00000', '0=EOF']));
    expect(groups.filter((group) => group.startsWith('9='))).toEqual(['9=$ACADVER']);
  });

  test('an SVG is true to size, upright, and keeps its name as text', () => {
    const { text } = exportSection({ ...named, name: '<img onerror="x">' }, 'svg', 250);
    expect(text).toContain('width="252.00000mm"');
    expect(text).toContain('points="250.00000,-0.23');
    expect(text).toContain('&lt;img onerror=&quot;x&quot;&gt;');
  });

  test.each([0, -5, Number.NaN])('a chord of %d is refused', (chord) => {
    expect(() => exportSection(named, 'dxf', chord)).toThrow('The chord must be');
  });
});

test("a polar has XFOIL's columns, and only trusted points", () => {
  const point = {
    alpha: 2,
    cl: 0.5143,
    cd: 0.00776,
    cm: -0.0614,
    transitionTop: 0.6122,
    transitionBottom: 1,
  };
  const points = ['confirmed', 'unconfirmed'].map((status) => ({ ...point, status }));
  const flow = { re: 4e5, reScaling: 'sqrt-cl', mach: 0, ncrit: 9, tripTop: 1, tripBottom: 0.5 };
  const lines = polarFile('NACA 2412', { flow, points }).split('\n');
  expect([lines[5], lines[7], lines[8], ...lines.slice(12)]).toEqual([
    ' 2 2 Reynolds number ~ 1/sqrt(CL)   Mach number ~ 1/sqrt(CL)',
    ' xtrf =   1.000 (top)        0.500 (bottom)',
    ' Mach =  0.000      Re =     0.400 e 6     Ncrit =    9.000',
    '   2.000   0.5143   0.00776   0.00000  -0.0614   0.6122   1.0000',
    '',
  ]);
});

test.each(listExamples().filter(({ problem }) => problem.shape.baseline))(
  'the baseline of $id solves, and can be brought within the geometric limits',
  { timeout: 60_000 },
  async ({ problem }) => {
    const space = designSpace(problem);
    const { result } = await xfoil.solve(space.baselineCases({}), signal);
    expect(result.map(({ point }) => point.status)).toEqual(problem.points.map(() => 'converged'));
    expect(space.admits(space.repair(space.home))).toBe(true);
  },
);
