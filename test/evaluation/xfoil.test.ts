import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { bundledPath } from '../../src-main/paths.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { resample } from '../../src-shared/airfoil/resample.ts';
import { isSolved } from '../../src-shared/flow.ts';
import { exportSection } from '../../src-shared/formats/export-section.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { scratchFolder } from '../support/scratch.ts';
import { flow, never } from './support.ts';

const xfoil = new Xfoil();
const naca = (digits: string) => nacaByName(`naca${digits}`).section;
const analyze = async (...input: [ReturnType<typeof naca>, ReturnType<typeof flow>[]]) =>
  (await xfoil.analyze(...input, never)).points.filter(isSolved);

test('NACA 6409 gives the known answer, with its pressures, and is confirmed by one more run', async () => {
  const evaluator = xfoilEvaluator(xfoil);
  const job = { design: {}, cases: [{ section: naca('6409'), flow: flow({ ncrit: 5 }) }] };
  const first = await evaluator.solve(job, never);
  const answer = { alpha: 5, cl: 1.2294, cd: 0.00833, cm: -0.1511 };
  expect(first.evaluation).toMatchObject({ points: [{ ...answer, status: 'converged' }], solverRuns: 1 });
  expect(first.pressures[0]?.x).toHaveLength(160);
  expect(Math.max(...(first.pressures[0]?.cp ?? []))).toBeCloseTo(1, 1);

  const second = await evaluator.confirm(job, first, never);
  expect(second.evaluation).toMatchObject({ points: [{ ...answer, status: 'confirmed' }], solverRuns: 2 });
  expect(second.pressures).toEqual(first.pressures);
});

test('the false drag of NACA 7306 reaches neither an analysis nor a polar', async () => {
  const points = await analyze(
    naca('7306'),
    [0, 1, 2, 3].map((value) => flow({ re: 2e5, value })),
  );
  expect(points[3].cl / points[3].cd).toBeCloseTo(77, 0);
  const swept = await xfoil.polar(naca('7306'), flow({ re: 2e5 }), never);
  const near = swept.points.filter(({ alpha }) => alpha >= 2 && alpha <= 4);
  expect(Math.max(...near.map(({ cl, cd }) => cl / cd))).toBeCloseTo(78, -1);
});

test('plain XFOIL gives the same drag from the saved file', async () => {
  const section = naca('3411');
  const [point] = await analyze(section, [flow({ given: 'cl', value: 0.6, re: 4e5 })]);
  const folder = scratchFolder();
  writeFileSync(join(folder, 'saved.dat'), exportSection({ name: 'Saved', section }, 'dat').text);
  const { path, preload } = await xfoil.check();
  execFileSync(path, {
    cwd: folder,
    input: 'PLOP\nG\n\nLOAD saved.dat\nPANE\nOPER\nVISC 4e5\nITER 100\nPACC\npolar\n\nCL 0.6\n\nQUIT\n',
    env: preload ? { LD_PRELOAD: 'libfoilwright-headless.so', LD_LIBRARY_PATH: bundledPath('xfoil') } : {},
    stdio: 'pipe',
  });
  const row = readFileSync(join(folder, 'polar'), 'utf8').trim().split('\n').at(-1) ?? '';
  const [alpha, cl, cd, , cm, transitionTop, transitionBottom] = row.trim().split(/\s+/).map(Number);
  expect(point).toMatchObject({ alpha, cl, cd, cm, transitionTop, transitionBottom, status: 'confirmed' });
});

test('each point gets its own Reynolds number, Mach number and trips, in order', async () => {
  const lift = { given: 'cl', value: 0.25 } as const;
  const [fixed, tripped, scaled, fast] = await analyze(naca('2412'), [
    flow({ ...lift, re: 4e5 }),
    flow({ ...lift, re: 4e5, tripTop: 0.1, tripBottom: 0.2 }),
    flow({ ...lift, re: 2e5, reScaling: 'sqrt-cl' }),
    flow({ ...lift, re: 4e5, mach: 0.5 }),
  ]);
  expect(scaled.cd).toBeCloseTo(fixed.cd, 4);
  expect(tripped).toMatchObject({ transitionTop: 0.1, transitionBottom: 0.2 });
  expect(fast.alpha).toBeLessThan(fixed.alpha - 0.1);
});

test('cases keep their own sections, however many points these have', async () => {
  const section = naca('2412');
  const sections = [section, deflectFlap(section, { hinge: 0.75, angle: 5 }), resample(section, 5001)];
  const { result } = await xfoil.solve(
    sections.map((each) => ({ section: each, flow: flow({ value: 2 }) })),
    never,
  );
  const [plain, flapped, dense] = result.map(({ point }) => point).filter(isSolved);
  expect(flapped.cl).toBeGreaterThan(plain.cl + 0.2);
  expect(dense.cd / plain.cd).toBeCloseTo(1, 1);
});

test('a cache spares the self-test and the solves, and changes no result', async () => {
  const cache = new Map<string, string>();
  const ask = (re: number) => new Xfoil({ cache }).analyze(naca('2412'), [flow({ re })], never);
  const first = await ask(1e6);
  expect(await ask(1e6)).toEqual({ points: first.points, solverRuns: 0 });
  expect((await ask(1.01e6)).solverRuns).toBe(2);
  expect(cache.size).toBe(5);
});

test('a polar is confirmed throughout and runs from negative lift to past stall', async () => {
  const { points } = await xfoil.polar(naca('2412'), flow({ re: 4e5 }), never);
  const lifts = points.map(({ cl }) => cl);
  expect(points.length).toBeGreaterThan(35);
  expect(points).toEqual(points.toSorted((a, b) => a.alpha - b.alpha));
  expect(new Set(points.map(({ status }) => status))).toEqual(new Set(['confirmed']));
  expect(lifts[0]).toBeLessThan(0);
  expect(lifts.at(-1)).toBeLessThan(Math.max(...lifts));
});

test('a lift that no angle gives is a failure with a cause', async () => {
  const { points } = await xfoil.analyze(naca('0012'), [flow({ given: 'cl', value: 2 })], never);
  expect(points).toEqual([
    { status: 'failed', cause: expect.stringMatching(/^The section stalls at CL 1.3. .* short of CL 2$/) },
  ]);
});

test('a lift that no path in CL reaches is found by its angle', async () => {
  const cases = [{ section: naca('5408'), flow: flow({ given: 'cl', value: 0.95, re: 5e4 }) }];
  const [{ point }] = (await xfoil.solve(cases, never)).result;
  expect(point).toMatchObject({ status: 'converged', cl: expect.closeTo(0.95, 3) });
});

test('a design on the brink of a jump in transition is not confirmed, though a baseline there is', async () => {
  const evaluator = xfoilEvaluator(xfoil);
  const cases = [0.8, 0.9].map((value) => ({
    section: naca('4406'),
    flow: flow({ given: 'cl', value, re: 4e5, ncrit: 7 }),
  }));
  const first = await evaluator.solve({ design: {}, cases }, never);
  const confirmed = async (design: Design | null) =>
    (await evaluator.confirm({ design, cases }, first, never)).evaluation.points;
  expect(await confirmed({})).toMatchObject([
    { status: 'confirmed' },
    { status: 'unconfirmed', doubt: expect.stringMatching(/knife edge: drag is 2\d % higher at CL 0.94/) },
  ]);
  expect(await confirmed(null)).toMatchObject([{ status: 'confirmed' }, { status: 'confirmed' }]);
});

test('a result from elsewhere is solved again, and not taken as one of the panellings', async () => {
  const job = { design: {}, cases: [{ section: naca('6409'), flow: flow({ ncrit: 5 }) }] };
  const points = [{ status: 'converged', alpha: 5, cl: 1.24, cd: 0.00825, cm: -0.15 } as const];
  const brought = { evaluation: { source: 'xfoil', points, solverRuns: 0 } as const, pressures: [] };
  const { evaluation } = await xfoilEvaluator(xfoil).confirm(job, brought, never);
  expect(evaluation.points).toMatchObject([{ status: 'confirmed', cl: 1.2294, cd: 0.00833 }]);
});
