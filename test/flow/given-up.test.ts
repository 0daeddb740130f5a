import { expect, test, vi } from 'vitest';
import { solveCheck } from '../../src-main/campaign/check.ts';
import { outcomeInWords, outcomeJson } from '../../src-main/cli/outcome.ts';
import { solveOffDesign } from '../../src-main/evaluation/xfoil/off-design.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { overBand } from '../../src-shared/band.ts';
import { conditionsOf, sectionOf } from '../../src-shared/campaign/subject.ts';
import { givenUpIn } from '../../src-shared/given-up/given-up.ts';
import { canKeep, keeping } from '../../src-shared/given-up/keeping.ts';
import { describeCheck, describeLoss, notChecked } from '../../src-shared/given-up/words.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';
import { THINNED } from '../support/thinned.ts';

const { signal } = new AbortController();
const ONE_DESIGN = { ...THINNED, budget: { initial: 1, iterations: 0 } };

async function finished(problem = ONE_DESIGN) {
  const engine = openTestEngine();
  const id = await engine.create(problem);
  return { ...engine, id, state: engine.state(id) };
}

test('a finished campaign says what its best gave up, and replay and the report solve no more of it', async () => {
  const { id, state, services, request, call } = await finished();
  const { givenUp } = outcomeJson(id, state);
  expect(givenUp.map(({ measure }) => measure)).toEqual(
    expect.arrayContaining(['clMax', 'stallAlpha', 'resultingCl', 'thicknessAt']),
  );
  expect(outcomeInWords(id, state)).toMatch(
    /Less greatest lift at Re 5e5: CLmax 1\.\d\d → [01]\.\d\d \(-\d+/,
  );

  const xfoil = services.solver.xfoil();
  const stall = givenUp.find(({ measure }) => measure === 'clMax');
  for (const [subject, named] of [
    ['baseline', stall.baseline],
    [0, stall.best],
  ]) {
    const { points } = await xfoil.analyze(
      sectionOf(state, subject).section,
      conditionsOf(state, subject),
      signal,
      ['clMax'],
    );
    expect(Math.abs(named / points[0].clMax - 1)).toBeLessThan(0.03);
  }

  const spies = ['offDesign', 'layers'].map((method) => vi.spyOn(xfoil, method));
  vi.spyOn(xfoil, 'polar').mockResolvedValue({ flow: conditionsOf(state, 0)[0], points: [] });
  const report = await (await request('GET', `/campaigns/${id}/report`)).text();
  for (const words of ['Less greatest lift', 'Flow at Cruise', 'Skin friction along the chord'])
    expect(report).toContain(words);
  await call('POST', `/campaigns/${id}/check`);
  expect(services.library.read(id).state.seq).toBe(state.seq);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();

  expect(keeping(state.problem, givenUpIn(state).losses[0]).points[0].clMax).toEqual({ min: 'baseline' });
  const roomy = { ...state.problem, shape: { ...state.problem.shape, t: { min: 8, max: 16 } } };
  for (const loss of givenUpIn(state).losses.filter(canKeep)) {
    const kept = problemSchema.parse(keeping(roomy, loss));
    expect(problemFaults(kept)).toEqual([]);
    expect(keeping(kept, loss)).toEqual(kept);
    expect(kept.points.map(({ weight }) => weight)).toEqual(loss.away && !loss.away.toStall ? [1, 0] : [1]);
  }
});

/** Both sections are alike, but for what `odd` gives. */
async function checkedWith(state, odd) {
  const baseline = sectionOf(state, 'baseline').section;
  const offDesign = async (asked) => {
    const isBaseline =
      JSON.stringify(asked.section) === JSON.stringify(deflectFlap(baseline, asked.flow.flap));
    const usual = asked.toStall ? { clMax: 1.2, stallAlpha: 12, stallDrop: 0.05 } : { cl: 0.5, cd: 0.01 };
    const change = odd({ ...asked, isBaseline });
    return change === null ? null : { ...usual, ...change };
  };
  const check = await solveCheck({ ...state, check: null }, { offDesign }, signal);
  const givenUp = givenUpIn({ ...state, check });
  return { ...givenUp, check, losses: givenUp.losses.filter(({ away }) => away) };
}

test('a false solution invents no loss, and what does not converge is said to be unchecked', async () => {
  const { state } = await finished();
  const falselyGood = await checkedWith(
    state,
    ({ isBaseline, attempt }) => isBaseline && attempt === 0 && { cd: 0.004, clMax: 1.6 },
  );
  const falselyBad = await checkedWith(
    state,
    ({ isBaseline, attempt }) => !isBaseline && attempt === 0 && { cd: 0.03, clMax: 0.7 },
  );
  expect([falselyGood, falselyBad]).toMatchObject(Array(2).fill({ losses: [], unsettled: [] }));

  const solvedOnce = await checkedWith(
    state,
    ({ isBaseline, toStall, attempt }) => !isBaseline && toStall && (attempt === 0 ? { clMax: 0.7 } : null),
  );
  expect(solvedOnce.losses).toEqual([]);
  expect(describeCheck(solvedOnce)).toContain('XFOIL did not converge well enough to check the stall');

  const givingOut = (clMax) =>
    checkedWith(
      state,
      ({ isBaseline, toStall }) =>
        !isBaseline && toStall && { clMax, stallAlpha: undefined, stallDrop: undefined },
    );
  expect(notChecked(await givingOut(1.12))).toEqual(['the stall']);
  expect((await givingOut(0.8)).losses.map(describeLoss)).toEqual([
    'Less greatest lift at Re 5e5: CLmax 1.20 → 0.80 (-33.3 %), where XFOIL stops converging',
  ]);

  const peakingOnce = (clMax) =>
    checkedWith(state, ({ isBaseline, toStall, attempt }) => {
      const gaveOut = { clMax: 0.9 * clMax, stallAlpha: undefined, stallDrop: undefined };
      return !isBaseline && toStall && (attempt === 1 ? { clMax } : gaveOut);
    });
  expect(notChecked(await peakingOnce(1.12))).toEqual(['the stall']);
  expect((await peakingOnce(1)).losses.map(describeLoss)).toEqual([
    'Less greatest lift at Re 5e5: CLmax 1.20 → 1.00 (-16.7 %)',
  ]);

  const rough = await checkedWith(
    state,
    ({ isBaseline, flow }) => !isBaseline && flow.tripTop < 1 && { cd: 0.012 },
  );
  expect(rough.losses).toMatchObject([
    { measure: 'cd', baseline: 0.01, best: 0.012, away: { name: 'Rough nose' } },
  ]);
  const [loss] = rough.losses;
  expect(keeping(state.problem, loss).points[1]).toMatchObject({
    name: 'Rough nose',
    alpha: 3,
    tripTop: 0.05,
    weight: 0,
    cd: { max: 'baseline' },
  });

  const flapped = {
    ...state.problem,
    shape: { ...state.problem.shape, flap: { hinge: 0.8 } },
    points: [{ ...state.problem.points[0], flap: { min: -5, max: 10 } }],
  };
  const [best] = state.observations;
  const observations = [{ ...best, design: { ...best.design, flap: 6 } }];
  const { check, losses } = await checkedWith(
    { ...state, problem: flapped, observations, baselineSettings: { flap: -2 } },
    ({ isBaseline, flow }) => flow.tripTop < 1 && { cd: isBaseline ? 0.01012 : 0.012 },
  );
  expect(keeping(flapped, losses[0]).points[1]).toMatchObject({ flap: 6, cd: { max: 0.01012 } });
  const flapsIn = (findings) => [...new Set(findings.map(({ condition }) => condition.flap.angle))];
  expect([flapsIn(check.baseline), flapsIn(check.best)]).toEqual([[-2], [6]]);
});

test('measured results are checked with XFOIL only when that is asked for', async () => {
  const { id, act, call, services } = await finished({
    ...ONE_DESIGN,
    objective: 'max-lift-to-drag',
    evaluator: 'manual',
  });
  const offDesign = vi.spyOn(services.solver.xfoil(), 'offDesign');
  const measured = (subject, cl, cd) => ({
    subject,
    points: [{ status: 'confirmed', alpha: 3, cl, cd, cm: -0.05 }],
  });
  const state = await act(id, 'results', {
    results: [measured('baseline', 0.75, 0.01), measured(0, 0.5, 0.006)],
  });
  expect(givenUpIn(state).losses).toContainEqual(
    expect.objectContaining({ measure: 'resultingCl', baseline: 0.75, best: 0.5 }),
  );
  expect(notChecked(givenUpIn(state))).toContain('the stall');
  expect(offDesign).not.toHaveBeenCalled();

  const { givenUp } = await call('POST', `/campaigns/${id}/check`);
  expect(keeping(state.problem, givenUp.losses[0]).points[0].clMax).toEqual({ min: 'baseline' });
  const { layers } = await call('POST', `/campaigns/${id}/layers/0`);
  expect(layers[0].value[0].alpha).toBe(3);
});

test("a band's mean hides no loss at one end, and a point there keeps it", async () => {
  const points = [{ name: 'Cruise', cl: { from: 0.2, to: 0.7 }, re: 5e5 }];
  const { state: solved } = await finished({ ...ONE_DESIGN, points });
  const withDrag = (evaluation, dragAt) => {
    const samples = evaluation.points[0].samples.map((sample) => ({ ...sample, cd: dragAt(sample.cl) }));
    return { ...evaluation, points: [{ ...overBand(samples), status: 'confirmed' }] };
  };
  const [best] = solved.observations;
  const evaluation = withDrag(best.evaluation, (cl) => (cl < 0.25 ? 0.0128 : 0.009));
  const baseline = withDrag(solved.baseline, () => 0.01);
  const state = { ...solved, check: null, baseline, observations: [{ ...best, evaluation }] };
  expect(evaluation.points[0].cd).toBeLessThan(0.01);
  const losses = givenUpIn(state).losses.filter(({ measure }) => measure === 'cd');
  expect(losses.map(describeLoss)).toEqual([
    'More drag within Cruise (CL 0.2): CD 0.01000 → 0.01280 (+28.0 %)',
  ]);
  expect(keeping(state.problem, losses[0]).points).toMatchObject([
    points[0],
    { cl: 0.2, re: 5e5, weight: 0, cd: { max: 'baseline' } },
  ]);
});

test("a loss in a band that takes another's angles is kept at each section's own angle", async () => {
  const clean = { name: 'Clean', cl: { from: 0.4, to: 0.8 }, re: 1e6 };
  const rough = { name: 'Rough', alphaOf: 'Clean', re: 1e6, tripTop: 0.05, tripBottom: 0.1 };
  const { state } = await finished({ ...ONE_DESIGN, points: [clean, rough], objective: 'max-lift-to-drag' });
  const worse = ({ samples }) =>
    overBand(samples.map((each) => ({ ...each, cl: each.cl - 0.15, cd: 2 * each.cd })));
  const [best] = state.observations;
  const points = best.evaluation.points.with(1, { ...worse(state.baseline.points[1]), status: 'confirmed' });
  const { losses } = givenUpIn({
    ...state,
    observations: [{ ...best, evaluation: { ...best.evaluation, points } }],
  });
  const atRough = losses.filter(({ point }) => point === 1);
  expect(atRough.map(({ measure }) => measure)).toContain('resultingCl');
  const kept = keeping(
    state.problem,
    atRough.find(({ away }) => away),
  );
  expect(problemFaults(problemSchema.parse(kept))).toEqual([]);
  expect(kept.points.slice(2)).toMatchObject([
    { name: 'CL 0.4', cl: 0.4, tripTop: 1, weight: 0 },
    { alphaOf: 'CL 0.4', tripTop: 0.05, weight: 0, liftToDrag: { min: 'baseline' } },
  ]);
});

test('a campaign with no baseline has nothing checked', async () => {
  const { id, state } = await finished(lookedUp({ initial: 2, iterations: 0 }));
  expect(state.check).toBe(null);
  expect(outcomeJson(id, state).givenUp).toEqual([]);
});

test('angles that fail on the way to the stall do not end the lift curve', async () => {
  const lifts = { 4: 0.66, 6: 0.82, 10: 0.98, 11: 0.95, 12: 0.88 };
  const run = async ({ steps }) =>
    steps.map(({ value: alpha }) => ({
      point: lifts[alpha]
        ? { status: 'converged', alpha, cl: lifts[alpha], cd: 0.02, cm: 0 }
        : { status: 'failed' },
    }));
  const asked = { flow: { mach: 0, reScaling: 'fixed' }, toStall: true, attempt: 0, earlier: [] };
  expect(await solveOffDesign(run, asked)).toEqual({ clMax: 0.98, stallAlpha: 10, stallDrop: 0.1 });
});
