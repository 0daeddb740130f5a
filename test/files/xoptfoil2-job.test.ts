import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { objectiveOf } from '../../src-shared/problem/objective.ts';
import { parseProblem, problemToYaml } from '../../src-shared/problem/parse.ts';
import { readJob } from '../../src-shared/xoptfoil2/read-job.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { JOB, SEED, SEED_FILE } from '../support/xoptfoil2-job.ts';

const read = (text, seed = SEED) => readJob(text, 'jobs/racer.xo2', () => seed);

/** The conditions are on line 3, and the other groups begin on line 4. */
const job = (conditions, groups = '') =>
  `&optimization_options airfoil_file = 'seed.dat' /\n&operating_conditions noppoint = 1, op_point = 0.5, optimization_type = 'min-drag'\n${conditions} /\n${groups}`;
const pointsOf = (conditions, groups = '') => read(job(conditions, groups)).problem.points;
const constraintsOf = (groups, seed = SEED) => read(job('', groups), seed).problem.constraints;
const named = (conditions, groups = '') =>
  read(job(conditions, groups)).notHonoured.map(({ setting, line }) => `${line} ${setting}`);

test('a job becomes an ordinary problem, which saves as YAML', () => {
  const { problem } = read(JOB);
  const flow = { re: 3e5, reScaling: 'fixed', mach: 0, ncrit: 9, tripTop: 1, tripBottom: 1, weight: 1 };
  expect(problem).toMatchObject({
    name: 'racer',
    description: 'A slope racer, 90 %25 done',
    shape: { family: 'cst', baseline: SEED },
    constraints: { thickness: 0.095, reversals: { upper: 0 }, ripples: { upper: 0, lower: 0 } },
  });
  expect(problem.points).toEqual([
    { ...flow, cl: 0.2, objective: 'min-drag' },
    { ...flow, cl: 0.7, target: { liftToDrag: { min: 70 } } },
  ]);
  expect(parseProblem(problemToYaml(problem), 'racer.yaml', () => SEED)).toEqual(problem);
});

test("a point's own flow takes the place of the defaults, and its own Re is never scaled", () => {
  const points = pointsOf(
    `noppoint = 2, re_default = 1e5, re_default_as_resqrtcl = T, mach_default = 0.1, op_mode(2) = 'spec-al', op_point(2) = 4
     optimization_type(2) = 'min-sink', reynolds(2) = 2e5, mach(2) = 0.3, ncrit_pt = -1, 5, weighting(2) = -2, op_point(3) = 99`,
    '&xfoil_run_options ncrit = 7, xtript = 0.6, xtripb = 0.8 /',
  );
  expect(points).toMatchObject([
    { cl: 0.5, re: 1e5, reScaling: 'sqrt-cl', mach: 0.1, ncrit: 7, tripTop: 0.6, tripBottom: 0.8 },
    { alpha: 4, re: 2e5, reScaling: 'fixed', mach: 0.3, ncrit: 5, weight: 2, objective: 'max-endurance' },
  ]);
});

test.each([
  ["'max-glide'", [{ objective: 'max-lift-to-drag' }]],
  ["'max-lift', op_mode = 'spec-al'", [{ objective: 'max-lift' }]],
  [
    "'max-xtr'",
    [
      { objective: 'max-transitionTop', weight: 0.5 },
      { objective: 'max-transitionBottom', weight: 0.5 },
    ],
  ],
  ["'target-drag', target_value = 0.007", [{ target: { cd: { max: 0.007 } } }]],
  [
    "'target-drag', target_value = 0.007, allow_improved_target = F",
    [{ target: { cd: { min: 0.007, max: 0.007 } } }],
  ],
  ["'target-lift', op_mode = 'spec-al', target_value = 0.4", [{ target: { resultingCl: { min: 0.4 } } }]],
  ["'target-moment', target_value = -0.04", [{ target: { cm: { min: -0.04 } } }]],
  ["'target-cp-min', target_value = -1", [{ target: { cpMin: { min: -1 } } }]],
  ["'target-glide', target_value = -1", [{ target: { liftToDrag: { min: 'baseline' } } }]],
])('honours optimization_type = %s', (type, points) => {
  expect(read(job(`optimization_type = ${type}`))).toMatchObject({ problem: { points }, notHonoured: [] });
});

test('points that all want the best glide count alike, whatever their L/D', () => {
  const { problem } = read(job("noppoint = 2, op_point = 0.2, 1, optimization_type = 2*'max-glide'"));
  const at = (drags) => [0.2, 1].map((cl, place) => ({ alpha: 0, cl, cd: drags[place], cm: 0 }));
  const gaining = (drags) => objectiveOf(problem, null, at(drags), at([0.01, 0.01]));
  expect(gaining([0.009, 0.01])).toBeCloseTo(gaining([0.01, 0.009]), 9);
});

test('flaps are set or optimized, and only with use_flap', () => {
  const flaps = `noppoint = 3, op_point = 3*0.5, optimization_type = 3*'min-drag', x_flap = 0.8, y_flap = 0.5
    flap_angle_default = 2, flap_angle(2) = -1, flap_optimize(3) = T`;
  const { problem, notHonoured } = read(job(`${flaps} use_flap = T`, '&constraints max_flap_angle = 8 /'));
  expect(problem.shape.flap).toEqual({ hinge: 0.8 });
  expect(problem.points.map(({ flap }) => flap)).toEqual([2, -1, { min: -5, max: 8 }]);
  expect(notHonoured).toEqual([]);
  expect(pointsOf(flaps).map(({ flap }) => flap)).toEqual([undefined, undefined, undefined]);
});

test('geometry limits hold unless they are switched off, and a negative target is a factor', () => {
  const limits = 'min_thickness = 0.08, max_camber = 0.03, min_te_angle = 6, min_thickness_at_x = 0.8,0.02';
  expect(constraintsOf(`&constraints ${limits} /`)).toMatchObject({
    thickness: { min: 0.08 },
    camber: { max: 0.03 },
    trailingEdgeAngle: { min: 6 },
    thicknessAt: [{ x: 0.8, min: 0.02 }],
  });
  expect(constraintsOf(`&constraints ${limits}, check_geometry = F /`)).not.toHaveProperty('thickness');
  const factor = "&geometry_targets ngeo_targets = 1, target_type = 'thickness', target_geo = -0.9 /";
  expect(constraintsOf(factor).thickness).toBeCloseTo(0.09, 3);
  expect(read(job('', '&constraints symmetrical = T /')).problem.shape).toMatchObject({ symmetric: true });
});

test("curvature checks allow the stated reversals, or the seed's", () => {
  const hollow = { name: 'Hollow', section: nacaSection({ m: 6, p: 5, t: 9 }) };
  const plain = { name: 'Plain', section: nacaSection({ m: 0, p: 0, t: 9 }) };
  expect(constraintsOf('', plain).reversals).toEqual({ upper: 0, lower: 0 });
  expect(constraintsOf('', hollow).reversals).toEqual({ upper: 0, lower: 1 });
  expect(
    constraintsOf('&curvature auto_curvature = F, max_curv_reverse_top = 1 /', hollow).reversals,
  ).toEqual({ upper: 1, lower: 0 });
  expect(constraintsOf('&curvature check_curvature_bumps = F /').ripples).toBeUndefined();
  expect(constraintsOf('&curvature check_curvature = F /')).toEqual({ buildable: true });
});

test('a quick job has the smaller budget', () => {
  const quick = "&particle_swarm_options convergence_profile = 'quick' /";
  expect(['', quick].map((groups) => read(job('', groups)).problem.budget.iterations)).toEqual([55, 25]);
});

test('entries past the count of points or of targets are named', () => {
  expect(named('op_point(3) = 0.9', '&geometry_targets target_value = 0.08 /')).toEqual([
    '3 operating_conditions.op_point(3)',
    '4 geometry_targets.target_value(1)',
  ]);
});

test('every setting that is not carried out is named, with its line', () => {
  const groups = `&particle_swarm_options pop = 20 /
    &constraint min_thickness = 0.1 /
    &constraints min_te_top_angle = 3, min_thickness = 0.09 /
    &constraints max_camber = 0.02 /
    &geometry_targets ngeo_targets = 1, target_type = 'thickness', target_value = 0.08, weighting = 2 /`;
  expect(named('use_flap = T, y_flap = 0, flap_angle = 20, dynamic_weighting = T', groups).sort()).toEqual([
    '3 operating_conditions.dynamic_weighting',
    '3 operating_conditions.flap_angle(1)',
    '3 operating_conditions.y_flap',
    '4 particle_swarm_options.pop',
    '5 constraint.min_thickness',
    '6 constraints.min_te_top_angle',
    '7 constraints.max_camber',
    '8 geometry_targets.target_value(1)',
    '8 geometry_targets.weighting(1)',
  ]);
});

test.each([
  [
    're_defualt = 1e5',
    '',
    /line 3: operating_conditions › re_defualt: unknown key. Did you mean "re_default"/,
  ],
  ["op_mode(2) = 'alpha'", '', /line 3: operating_conditions › op_mode #2: must be one of spec-cl, spec-al/],
  ['noppoint = 31', '', /noppoint: must be a whole number from 1 to 30/],
  ['re_default = 400 000', '', /line 3: re_default takes one value/],
  ['op_point(1) = 9', '', /line 3: operating_conditions › op_point #1: must be at most 4, not 9/],
  ["optimization_type = 'target-drag'", '', /target_value #1: is missing/],
  ["optimization_type = 'max-lift'", '', /line 3: .* needs op_mode 'spec-al'/],
  ['use_flap = T, x_flap = 0.2', '', /line 3: operating_conditions › x_flap: must be at least 0.5, not 0.2/],
  [
    '',
    '&constraints max_thickness = 12 /',
    /line 4: constraints › max_thickness: must be a number from 0 to 0.6/,
  ],
  [
    '',
    '&constraints min_thickness = 0.1, max_thickness = 0.08 /',
    /line 4: constraints › min_thickness: .* is above its max/,
  ],
  ['', '&xfoil_run_options viscous_mode = F /', /line 4: xfoil_run_options › viscous_mode: must be true/],
])('refuses %j %j', (conditions, groups, message) => {
  expect(() => read(job(conditions, groups))).toThrow(message);
});

test('the seed is found in any letter case, and is asked for by its line when it is missing', () => {
  const folder = scratchFolder();
  const path = join(folder, 'RACER.XO2');
  writeFileSync(path, `\uFEFF${JOB.replace('seed.dat', 'foils\\seed.dat').replaceAll('\n', '\r\n')}`);
  expect(() => loadProblem(path)).toThrow(/line 7: optimization_options › airfoil_file: Cannot read/);
  mkdirSync(join(folder, 'Foils'));
  writeFileSync(join(folder, 'Foils', 'Seed.DAT'), SEED_FILE);
  expect(loadProblem(path).shape.baseline).toMatchObject({ name: 'Seed' });
});

test('the command runs a job, and names what it does not honour in words and in JSON', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'racer.xo2'), JOB);
  writeFileSync(join(folder, 'seed.dat'), SEED_FILE);
  const budget = ['--initial', '2', '--iterations', '1'];
  const { stdout, stderr } = await runCli(['run', join(folder, 'racer.xo2'), '--json', ...budget]);
  expect(stderr).toContain('Not honoured: shape_functions (line 8). Foilwright searches CST shapes');
  expect(JSON.parse(stdout)).toMatchObject({
    best: { points: [{ status: 'confirmed' }, { status: 'confirmed' }] },
    notHonoured: [{ setting: 'optimization_options.shape_functions', line: 8 }],
  });
});
