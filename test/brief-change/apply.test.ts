import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { attempt } from 'es-toolkit';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChange } from '../../src-shared/brief-change/apply.ts';
import { workOut } from '../../src-shared/brief-change/arithmetic.ts';
import { briefChangeSchema, NO_CHANGE } from '../../src-shared/brief-change/schema.ts';
import { UserError } from '../../src-shared/errors.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { duty, limit, setting } from '../support/brief-change.ts';

const wing = problemSchema.parse({
  shape: { family: 'cst', baseline: 'naca2412' },
  points: [
    { name: 'Cruise', cl: 0.3, re: 4e5, ncrit: 7, cm: { min: -0.08 } },
    { name: 'Climb', alpha: 6, re: 2e5, clMax: 'baseline' },
  ],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.09, max: 0.13 } },
});
const changed = (change, problem = wing) => applyChange(problem, { ...NO_CHANGE, ...change });

test.each([
  ['9 mm / 180 mm', undefined, 0.05],
  ['3/8 in / 7.5 in', undefined, 0.05],
  ['(1 + 1/2) in', 'a length', 0.0381],
  ['45 g/dm^2', 'a mass for each area', 4.5],
  ['8.5 % c', undefined, 0.085],
  ['−2°', undefined, -2],
  ['1 - 2 * 3 - 4 / 8', undefined, -5.5],
  ['-2^2', undefined, -4],
  ['2.34567e5', undefined, 234_567],
  ['90 km/h', 'a speed', 25],
  ['sqrt((3 m/s)^2 + (4 m/s)^2)', 'a speed', 5],
  ['60 rpm * 40 cm', 'a speed', 2.513],
  ['45 g/dm²', 'a mass for each area', 4.5],
  ['1 lb / (2 ft * 6 in)', 'a mass for each area', 4.882],
])('%s is worked out', (text, kind, value) => {
  expect(workOut(text, kind)).toBe(value);
});

test.each([
  ['9 mm', 'wrong units'],
  ['1 m + 1 kg', 'unlike units'],
  ['1 / 0', 'no number'],
  ['(1', 'bracket'],
  ['1,5', 'cannot be read'],
  ['1 1/2', 'cannot be read'],
  ['constructor', 'none of the units'],
  ['', 'lacks a number'],
])('"%s" is refused', (text, cause) => {
  expect(() => workOut(text)).toThrow(cause);
});

test('a limit keeps the side that is not given, and can be lifted or set at every point', () => {
  const { constraints, points } = changed({
    limits: [
      limit('thickness', { min: '10%' }),
      limit('thicknessAt', { x: '30%', min: '9 mm / 180 mm' }),
      limit('clMax', { point: 'climb', min: 'none' }),
      limit('cm', { point: 'all', max: 'baseline' }),
    ],
  });
  expect(constraints).toEqual({
    buildable: true,
    thickness: { min: 0.1, max: 0.13 },
    thicknessAt: [{ x: 0.3, min: 0.05 }],
  });
  expect(points.map(({ cm }) => cm)).toEqual([{ min: -0.08, max: 'baseline' }, { max: 'baseline' }]);
  expect(points[1]).not.toHaveProperty('clMax');
});

test('a new point takes the flow of another without its limits, and Re and CL from the calculator', () => {
  const { points, shape, objective } = changed({
    addPoints: [{ name: 'Dash', like: 'Cruise' }],
    removePoints: ['Climb'],
    duties: [duty('Dash', { chord: '200 mm', speed: '108 km/h', loading: '2 kg / 0.4 m^2' })],
    settings: [
      setting('flapHinge', '75%'),
      setting('flap', '-3 to 0', 'Dash'),
      setting('cl', '0.2 to 0.5', 'Cruise'),
      setting('objective', 'max-lift-to-drag'),
    ],
  });
  expect(points).toHaveLength(2);
  expect(points[0].cl).toEqual({ from: 0.2, to: 0.5 });
  expect(points[1]).toMatchObject({
    name: 'Dash',
    re: 411_000,
    cl: 0.0889,
    ncrit: 7,
    flap: { min: -3, max: 0 },
  });
  expect(points[1]).not.toHaveProperty('cm');
  expect([shape.flap, objective]).toEqual([{ hinge: 0.75 }, 'max-lift-to-drag']);
});

test('the bounds of a NACA digit keep their step, and cannot be fixed', () => {
  const naca = problemSchema.parse({
    ...wing,
    shape: { family: 'naca4', m: { min: 0, max: 6, step: 1 }, p: 4, t: 12, baseline: 'naca2412' },
  });
  expect(changed({ settings: [setting('m', '2% to 4%')] }, naca).shape.m).toEqual({
    min: 2,
    max: 4,
    step: 1,
  });
  expect(() => changed({ settings: [setting('m', '3'), setting('t', '10 to 12')] }, naca)).toThrow(
    'cannot be fixed',
  );
});

test.each([
  [
    { limits: [limit('cm', { min: '-0.1' })] },
    'limits #1: No point is named "". Give one of "Cruise", "Climb", "all".',
  ],
  [{ limits: [limit('thickness', { min: '14%' })] }, 'is above its max'],
  [{ limits: [limit('thickness', { min: '9', max: 'none' })] }, 'constraints › thickness'],
  [{ limits: [limit('thicknessAt', { min: '5%' })] }, 'needs x'],
  [{ settings: [setting('flap', '4', 'Climb')] }, 'needs a hinge'],
  [{ settings: [setting('t', '9 to 12')] }, 'no NACA digits'],
  [{ settings: [setting('objective', 'fastest')] }, 'objective'],
  [{ addPoints: [{ name: 'cruise', like: '' }] }, 'a name of its own'],
  [{ addPoints: [{ name: 'Dive', like: '' }] }, 'points #3 › re'],
  [{ removePoints: ['all'] }, 'points'],
  [
    { duties: [duty('Cruise', { chord: '200', speed: '20 m/s' })] },
    'duties #1: "200" has the wrong units for a length.',
  ],
])('a change that cannot be made says why: %#', (change, cause) => {
  expect(() => changed(change)).toThrow(cause);
});

test('any change gives a valid problem with the same evaluator, or a clear refusal', async () => {
  const { limits, settings } = briefChangeSchema.shape;
  const value = fc.constantFrom(
    '',
    'none',
    'baseline',
    '0',
    '0.1',
    '-3',
    '1e9',
    '2 to 4',
    'free 0 to 1',
    'Cruise',
    '__proto__',
  );
  const point = fc.constantFrom('', 'all', 'Cruise', 'New');
  const change = fc.record({
    addPoints: fc.array(fc.record({ name: point, like: point }), { maxLength: 1 }),
    settings: fc.array(
      fc.record({ setting: fc.constantFrom(...settings.element.shape.setting.options), point, value }),
      { maxLength: 2 },
    ),
    limits: fc.array(
      fc.record({
        measure: fc.constantFrom(...limits.element.shape.measure.options),
        point,
        x: value,
        min: value,
        max: value,
      }),
      { maxLength: 1 },
    ),
  });
  await fc.assert(
    fc.property(change, (each) => {
      const [error, after] = attempt(() => changed(each));
      if (error) return error instanceof UserError;
      return problemSchema.safeParse(after).success && after.evaluator === 'xfoil';
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the schema has none of the service's scarce optional or union fields", () => {
  const visit = (node) => {
    expect(node).not.toHaveProperty('anyOf');
    if (node.properties) expect(node.required).toEqual(Object.keys(node.properties));
    for (const child of Object.values({ ...node.properties, ...node.$defs, items: node.items }))
      if (child) visit(child);
  };
  visit(zodOutputFormat(briefChangeSchema).schema);
});
