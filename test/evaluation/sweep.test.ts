import { range } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solveCases } from '../../src-main/evaluation/xfoil/cases.ts';
import { confirmCases } from '../../src-main/evaluation/xfoil/confirmation.ts';
import type { Runner } from '../../src-main/evaluation/xfoil/ladder.ts';
import { type Answer, failedWith } from '../../src-main/evaluation/xfoil/run.ts';
import { firstPeak, readAt } from '../../src-main/evaluation/xfoil/sweep/lift-curve.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { samplesOf } from '../../src-shared/band.ts';
import { failingFalsehoods } from '../../src-shared/campaign/gate.ts';
import type { Condition, FlowCase, SolvedPoint } from '../../src-shared/flow.ts';
import { flow, never } from './support.ts';

const band = (from: number, to: number, settings = {}): Condition => ({
  ...flow({ given: 'cl', value: (from + to) / 2, ...settings }),
  flap: null,
  band: { from, to },
});
const row = (alpha: number, cl: number, cd = 0.01) => ({ alpha, cl, cd, cm: 0 });

describe('on made-up polars', () => {
  /** `stride` is from the step before, and null for a cold start. */
  type Model = (alpha: number, panels: number, stride?: number | null) => { cl: number; cd: number } | null;
  /** The first angle that gives a lift, or NaN if it lies beyond the stall or beside an angle that fails. */
  const angleFor = (model: Model, panels: number, cl: number) => {
    const above =
      range(-8, 22, 0.25).find((alpha) => Number(model(alpha, panels)?.cl) >= cl - 1e-9) ?? Number.NaN;
    const [low, high] = [above - 0.25, above].map((alpha) => Number(model(alpha, panels)?.cl));
    return Number((above - (0.25 * (high - cl)) / (high - low)).toFixed(3));
  };
  const runner =
    (model: Model, asked: number[] = []): Runner =>
    async ({ steps, panels, enough }) => {
      const answers: Answer[] = [];
      for (const [place, step] of steps.entries()) {
        const value = step.given === 'alpha' ? step.value : angleFor(model, panels, step.value);
        const stride = place > 0 && step.warm ? Math.abs(step.value - steps[place - 1].value) : null;
        const found = Number.isNaN(value) ? null : model(value, panels, stride);
        asked.push(value);
        answers.push(
          found
            ? { point: { ...row(value, found.cl, found.cd), status: 'converged' }, pressure: null }
            : failedWith('no'),
        );
        if (enough?.(answers)) break;
      }
      return answers;
    };
  /** Lift rounds off into a peak at `stall`, and drag climbs a wall beyond `corner`. */
  const polar =
    (stall = 13, corner = 6) =>
    (alpha: number) => ({
      cl: 0.2 + 0.1 * alpha - 0.0125 * Math.max(0, alpha - stall + 4) ** 2,
      cd: 0.007 + 2e-5 * alpha ** 2 + 0.003 * Math.max(0, alpha - corner),
    });
  const stalling: FlowCase[] = [{ section: [], flow: band(0.1, 0.9), wanted: ['stallAlpha'] }];
  const confirmed = async (model: Model, cases = stalling) =>
    (await confirmCases(runner(model), cases, await solveCases(runner(model), cases, 160)))[0].point;

  test('angles that will not converge do not cut off the part of a band beneath them', async () => {
    const model = (alpha: number) => (alpha > 0.6 && alpha <= 2 ? null : polar()(alpha));
    const point = await confirmed(model, [{ section: [], flow: band(0.05, 0.5) }]);
    expect(point).toMatchObject({ status: 'confirmed', samples: { 0: { alpha: -1.5 } } });
  });

  const grid = (min: number, max: number) =>
    fc.integer({ min: 4 * min, max: 4 * max }).map((count) => count / 4);

  test('a few angles that fail neither fail a band nor flatter it', async () => {
    const holes = fc.array(grid(-2, 18), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(grid(11, 18), grid(2, 8), holes, async (stall, corner, failing) => {
        const truth = polar(stall, corner);
        const model: Model = (alpha) => (failing.includes(alpha) ? null : truth(alpha));
        const point = (await solveCases(runner(model), stalling, 200))[0].point as SolvedPoint;
        expect(point.samples).toHaveLength(9);
        for (const { cl, cd } of point.samples ?? []) {
          const ratio = cd / truth((cl - 0.2) / 0.1).cd;
          expect(ratio).toBeGreaterThan(0.999);
          expect(ratio).toBeLessThan(failing.length > 0 ? 1.25 : 1.03);
        }
        expect(point.clMax).toBeLessThanOrEqual(truth(stall).cl);
        expect(point.stallAlpha).toBeLessThanOrEqual(stall + 0.5 * failing.length);
        expect(point.stallAlpha).toBeGreaterThan(stall - 0.25 - failing.length);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('a limit on the stall that comes later finds every run for the band in the cache', async () => {
    const runsFor = async (model: Model, wanted: FlowCase['wanted']) => {
      const runs: string[] = [];
      const noting: Runner = async (recipe) => {
        const answers = await runner(model)(recipe);
        runs.push(JSON.stringify([recipe.steps, answers.length]));
        return answers;
      };
      await solveCases(noting, [{ ...stalling[0], wanted }], 160);
      return runs;
    };
    await fc.assert(
      fc.asyncProperty(grid(11, 18), grid(2, 8), fc.array(grid(-2, 18)), async (stall, corner, failing) => {
        const model: Model = (alpha) => (failing.includes(alpha) ? null : polar(stall, corner)(alpha));
        expect(await runsFor(model, ['clMax'])).toEqual(expect.arrayContaining(await runsFor(model, [])));
      }),
      { seed: 1 },
    );
  });

  test('a gap has the drag of its worse edge, whatever the polar', async () => {
    const drags = fc.array(fc.double({ min: 0.004, max: 0.1, noNaN: true }), { minLength: 8, maxLength: 8 });
    await fc.assert(
      fc.property(drags, grid(0, 6), (cds, below) => {
        const curve = cds.map((cd, alpha) => row(alpha, alpha / 10, cd));
        const [one, other] = cds.slice(Math.floor(below));
        return readAt(curve, { given: 'alpha', value: below + 0.1 }, () => true)?.cd === Math.max(one, other);
      }),
      { seed: 1 },
    );
  });

  test('in a fold, the angle with most drag counts', () => {
    const curve = [row(3, 0.5), row(4, 0.62), row(4.5, 0.58, 0.02), row(5, 0.66, 0.02), row(7, 0.8, 0.03)];
    expect(readAt(curve, { given: 'cl', value: 0.6 }, () => false)?.cd).toBe(0.02);
  });

  test('the first peak is the first that holds for two degrees', () => {
    const lifts = [0.9, 1, 0.98, 1.05, 1.1, 1.08, 1.07, 1.2, 1.3];
    expect(
      firstPeak(
        range(9).map((place) => row(8 + place, lifts[place])),
        1,
      ).alpha,
    ).toBe(12);
  });

  test('a top that is flat to within noise stalls where it begins, though lift rises again later', async () => {
    const model: Model = (alpha) => ({
      cl: 0.2 + 0.1 * Math.min(alpha, 12) + 0.001 * Math.max(0, alpha - 12) + 0.02 * Math.max(0, alpha - 16),
      cd: 0.01,
    });
    expect(await confirmed(model)).toMatchObject({
      stallAlpha: expect.closeTo(12, 0),
      clMax: expect.closeTo(1.4),
    });
  });

  test('a first peak beneath where the march to the stall begins is found', async () => {
    const model: Model = (alpha) =>
      alpha <= 6 ? { cl: 0.1 * alpha, cd: 0.01 } : { cl: 0.5 + 0.02 * (alpha - 6), cd: 0.01 * alpha };
    const point = await confirmed(model, [{ section: [], flow: flow({ value: 2 }), wanted: ['clMax'] }]);
    expect(point).toMatchObject({ status: 'confirmed', clMax: expect.closeTo(0.6) });
  });

  const toStall: FlowCase[] = [{ section: [], flow: flow({ value: 2 }), wanted: ['clMax'] }];

  test('a stall that no warm step reaches is found from cold, with one failure', async () => {
    let failures = 0;
    const model: Model = (alpha, _, stride) => {
      if (!stride || alpha < 10) return polar()(alpha);
      failures++;
      return null;
    };
    const [{ point }] = await solveCases(runner(model), toStall, 160);
    expect(point).toMatchObject({ clMax: expect.closeTo(1.3) });
    expect(failures).toBe(1);
  });

  test('lift that still rises where a bubble bursts is followed in quarters of a degree', async () => {
    const model: Model = (alpha, _, stride) =>
      alpha > 9 && stride !== 0.25
        ? null
        : { cl: 0.1 * alpha - 0.3 * Math.max(0, alpha - 9.25), cd: 0.02 * 1.5 ** Math.max(0, alpha - 8) };
    const [{ point }] = await solveCases(runner(model), toStall, 160);
    expect(point).toMatchObject({ clMax: expect.closeTo(0.925, 3) });
  });

  test('a peak deep in the stall does not stand if another panelling peaks on the way to it', async () => {
    const model: Model = (alpha, panels) => {
      const [level, climb] = [Math.max(0, Math.min(alpha, 15) - 11), Math.max(0, alpha - 15)];
      const cl = 0.1 * Math.min(alpha, 11) + (panels === 160 ? 0.005 : -0.002) * level + 0.03 * climb;
      return { cl, cd: 0.01 + 0.01 * (level + climb) };
    };
    expect(await confirmed(model, toStall)).toMatchObject({
      status: 'confirmed',
      clMax: expect.closeTo(1.1),
    });
  });

  test('a band past the stall fails, and says how far it got', async () => {
    expect(await confirmed(polar(), [{ section: [], flow: band(0.5, 1.5) }])).toEqual({
      status: 'failed',
      cause: 'The section stalls at CL 1.3 and α 12.5°, short of CL 1.5',
    });
  });

  test('a single lift past the stall fails after one look at the stall, and on one panelling', async () => {
    const asked: number[] = [];
    const cases = [{ section: [], flow: flow({ given: 'cl', value: 1.5 }) }];
    const run = runner(polar(), asked);
    const [{ point }] = await confirmCases(run, cases, await solveCases(run, cases, 160));
    expect(point).toMatchObject({ status: 'failed', cause: expect.stringMatching(/stalls at CL 1.3 /) });
    expect(asked.length).toBeLessThan(15);
  });

  test('the earlier stall stands, and so does one that comes before the end of the band', async () => {
    const model: Model = (alpha, panels) => polar(panels === 200 ? 12 : 13)(alpha);
    expect(await confirmed(model)).toMatchObject({
      status: 'confirmed',
      stallAlpha: expect.closeTo(11.8, 0.6),
      clMax: expect.closeTo(1.2),
    });
    expect((await confirmed(model, [{ section: [], flow: band(0.5, 1.25) }])).status).toBe('failed');
  });

  test('a false low drag over part of a band does not stand', async () => {
    const model: Model = (alpha, panels) => {
      const { cl, cd } = polar()(alpha);
      return { cl, cd: panels === 160 && alpha >= 6.5 ? 0.6 * cd : cd };
    };
    const { cd, panellings } = (await confirmed(model)) as SolvedPoint;
    expect(cd).toBe(((await confirmed(polar())) as SolvedPoint).cd);
    expect(panellings?.map(({ panels }) => panels)).toEqual([200, 240]);
  });

  test('a band whose end is on a wall with one panelling alone counts, at that drag', async () => {
    const model: Model = (alpha, panels) => {
      const { cl, cd } = polar()(alpha);
      return { cl, cd: panels === 160 && alpha >= 6.5 ? 1.4 * cd : cd };
    };
    const [first] = await solveCases(runner(model), stalling, 160);
    expect(await confirmed(model)).toMatchObject({
      status: 'confirmed',
      cd: (first.point as SolvedPoint).cd,
    });
  });

  test('bands in one flow share a sweep of few angles', async () => {
    const asked: number[] = [];
    await solveCases(runner(polar(), asked), [...stalling, { section: [], flow: band(0.3, 0.7) }], 160);
    expect(asked.filter((alpha) => alpha === 10)).toHaveLength(1);
    expect(asked.length).toBeLessThan(30);
  });
});

describe('on XFOIL', () => {
  const { section } = nacaByName('naca2412');
  const solved = async (xfoil: Xfoil, cases: Omit<FlowCase, 'section'>[]) => {
    const { result, solverRuns } = await xfoil.solve(
      cases.map((each) => ({ section, ...each })),
      never,
    );
    return { points: result.map(({ point }) => point as SolvedPoint), result, solverRuns };
  };

  test.each([{}, { reScaling: 'sqrt-cl', mach: 0.2, tripTop: 0.3 }])(
    'a band agrees with its ends and middle solved alone: %o',
    async (settings) => {
      const whole = band(0.4, 0.8, settings);
      const alone = samplesOf(whole).filter((_, place) => place % 4 === 0);
      const { points, result } = await solved(
        new Xfoil(),
        [whole, ...alone].map((flow) => ({ flow, wanted: ['cpMin'] })),
      );
      for (const [place, { cd, cpMin = 0, alpha }] of points.slice(1).entries()) {
        const sample = points[0].samples?.[4 * place];
        expect(Number(sample?.cd) / cd).toBeCloseTo(1, 1.4);
        expect(sample).toMatchObject({
          cpMin: expect.closeTo(cpMin, 1.2),
          alpha: expect.closeTo(alpha, 0.7),
        });
      }
      expect(result[0].pressure?.cp).toHaveLength(160);
    },
  );

  test('a point takes the angle of another, and each flow has its own confirmed stall', async () => {
    const clean: Condition = { ...flow({ given: 'cl', value: 1 }), flap: null };
    const flows = [{ ...flow({ tripTop: 0.01, tripBottom: 0.05 }), flap: null, alphaOf: clean }, clean];
    const cases = flows.map((each): FlowCase => ({ section, flow: each, wanted: ['clMax'] }));
    const xfoil = new Xfoil();
    const { result } = await xfoil.confirm(cases, (await xfoil.solve(cases, never)).result, never);
    const reply = { source: 'xfoil' as const, solverRuns: 0, points: result.map(({ point }) => point) };
    const [rough, smooth] = failingFalsehoods(reply, flows).points as SolvedPoint[];
    expect(rough).toMatchObject({ status: 'confirmed', alpha: expect.closeTo(smooth.alpha, 1) });
    expect(smooth.clMax).toBeCloseTo(1.53, 1);
    expect(rough.clMax).toBeCloseTo(1.58, 1);
  });

  test("a fin's stall, where the bubble at its nose bursts, takes one process beside the point's", async () => {
    const fin = { section: nacaByName('naca0009').section, flow: flow({ value: 2, re: 3e5 }) };
    const { result, solverRuns } = await new Xfoil().solve([{ ...fin, wanted: ['clMax'] }], never);
    expect(result[0].point).toMatchObject({ clMax: expect.closeTo(0.91) });
    expect(solverRuns).toBe(2);
  });

  test('the number of cores changes no result', async () => {
    const cases: FlowCase[] = [
      { section, flow: band(0.2, 0.9, { re: 3e5 }), wanted: ['stallAlpha'] },
      { section, flow: flow({ given: 'cl', value: 0.6 }) },
    ];
    const onCores = async (concurrency: number) => {
      const xfoil = new Xfoil({ concurrency });
      return xfoil.confirm(cases, (await xfoil.solve(cases, never)).result, never);
    };
    expect(await onCores(4)).toEqual(await onCores(1));
  });

  test.each([
    ['naca3409', 9e4, 1.242],
    ['naca2410', 2e5, 1.24],
  ])('%s reaches its stall when Re follows the lift at a small Mach number', async (name, re, clMax) => {
    const flow = band(0.534, 0.834, { re, reScaling: 'sqrt-cl', mach: 0.026 });
    const { result } = await new Xfoil().solve(
      [{ section: nacaByName(name).section, flow, wanted: ['clMax'] }],
      never,
    );
    expect(Math.abs(result[0].point.clMax - clMax)).toBeLessThan(0.02);
  });

  test('the cache serves the stall of a changed band, and changes no result', async () => {
    const xfoil = new Xfoil({ cache: new Map() });
    const [wide, narrow] = [1, 0.6].map((top): Omit<FlowCase, 'section'>[] => [
      { flow: band(0.4, top), wanted: ['clMax'] },
    ]);
    const fresh = await solved(new Xfoil({ concurrency: 1 }), narrow);
    await solved(xfoil, wide);
    const served = await solved(xfoil, narrow);
    expect(served.points).toEqual(fresh.points);
    expect(served.solverRuns).toBeLessThan(fresh.solverRuns);
    expect((await solved(xfoil, wide)).solverRuns).toBe(0);
  });
});
