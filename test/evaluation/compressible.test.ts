import { expect, test } from 'vitest';
import { PANELLINGS } from '../../src-main/evaluation/xfoil/confirmation.ts';
import { confirmedSweep } from '../../src-main/evaluation/xfoil/polar.ts';
import { runXfoil } from '../../src-main/evaluation/xfoil/run.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { type Flow, isSolved } from '../../src-shared/flow.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { flow, never, realXfoil, xfoilThat } from './support.ts';

const xfoil = new Xfoil();
const { section } = nacaByName('naca3410');
const scaled = { re: 6e5, reScaling: 'sqrt-cl', mach: 0.35 } as const;

async function solve(settings: Partial<Flow>, solver = xfoil) {
  return (await solver.solve([{ section, flow: flow(settings) }], never)).result[0].point;
}

test('Re sqrt(CL) scales Re and leaves Mach, at a lift, at an angle and along a sweep', async () => {
  const program = await xfoil.check();
  const swept = await confirmedSweep(
    async (recipe) => (await runXfoil(program, recipe, never)).answers,
    { section, stream: flow(scaled), alphas: [-4, 0, 2, 4] },
    PANELLINGS,
  );
  expect(swept.map(({ alpha }) => alpha)).toEqual([0, 2, 4]);
  const points = [
    await solve({ ...scaled, given: 'cl', value: 0.36 }),
    await solve({ ...scaled, value: 1 }),
    ...swept,
  ].filter(isSolved);
  expect(points).toHaveLength(5);
  for (const { alpha, cl, cd } of points) {
    expect(await solve({ value: alpha, re: scaled.re / Math.sqrt(cl), mach: scaled.mach })).toMatchObject({
      cl: expect.closeTo(cl, 2),
      cd: expect.closeTo(cd, 4),
    });
  }
});

test.each([0, 0.35])('at Mach %s, an angle with no lift has no Re sqrt(CL), and says so', async (mach) => {
  expect(await solve({ ...scaled, mach, value: -6 })).toEqual({
    status: 'failed',
    cause: expect.stringContaining('needs a CL above 0'),
  });
});

test('analyze refuses Re sqrt(CL) with no lift', async () => {
  const command = runCli(['analyze', 'naca3410', '--re', '6e5', '--sqrt-cl', '--cl', '0.3,0'], {
    FOILWRIGHT_HOME: scratchFolder(),
  });
  expect(await command).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('needs a CL above 0') });
});

test('a polar ends where single points fail the shock check', async () => {
  const { points } = await xfoil.polar(section, flow({ mach: 0.65 }), never);
  const { alpha } = points[points.length - 1];
  expect(await solve({ mach: 0.65, value: alpha })).toMatchObject({ status: 'converged' });
  expect(await solve({ mach: 0.65, value: alpha + 0.5 })).toMatchObject({
    cause: expect.stringContaining('shocks'),
  });
});

test.skipIf(process.platform === 'win32')('with no pressures, only Mach 0 passes that check', async () => {
  const mute = new Xfoil({ path: xfoilThat(`echo "$script" | grep -v CPWR | "${realXfoil}"`) });
  expect(await solve({ value: 2 }, mute)).toMatchObject({ status: 'converged' });
  expect(await solve({ value: 2, mach: 0.2 }, mute)).toMatchObject({
    cause: expect.stringContaining('no readable pressures'),
  });
});
