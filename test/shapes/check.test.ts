import { expect, test } from 'vitest';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { benchmarkShape, problemWith, reflexed } from './problems.ts';

const shape = (changes: object) => ({ shape: { ...benchmarkShape, ...changes } });
const cst = (baseline: unknown, constraints: object = {}, freedom?: number) => ({
  shape: { family: 'cst', baseline, order: 7, freedom },
  constraints,
});
const point = (changes: object) => ({ points: [{ cl: 0.5, re: 1e6, ...changes }] });

test.each([
  ['constraints.thickness', 'above its max', { constraints: { thickness: { min: 0.12, max: 0.1 } } }],
  ['shape.m', 'Set m to 0', shape({ symmetric: true })],
  ['shape.baseline', 'no mean line', cst('naca26012')],
  ['constraints.camber', 'neither min nor max', { constraints: { camber: {} } }],
  [
    'constraints.thicknessAt.0.min',
    'above another',
    { constraints: { thickness: { max: 0.1 }, thicknessAt: [{ x: 0.3, min: 0.11 }] } },
  ],
  ['constraints.thickness', 'min of the thickness to 0.18,', { constraints: { thickness: { min: 0.19 } } }],
  ['constraints.thickness', 'No shape', { constraints: { thickness: { min: 0.102, max: 0.108 } } }],
  ['constraints', 'together', { constraints: { thickness: { max: 0.1 }, trailingEdgeAngle: { min: 20 } } }],
  ['constraints.thickness', 'freedom', cst('naca2409', { thickness: { min: 0.3 } }, 1)],
  ['constraints.thickness', 'no room', cst('naca2409', { thickness: { min: 0.09, max: 0.0901 } })],
  [
    'constraints',
    'buildable',
    cst('naca0012', {
      thicknessAt: [
        { x: 0.3, min: 0.12 },
        { x: 0.6, max: 0.04 },
        { x: 0.85, min: 0.05 },
      ],
    }),
  ],
  ['shape.baseline', 'no thickness', cst('naca2400')],
  ['shape.baseline', 'upper surface', cst({ name: 'Reversed', section: reflexed.section.toReversed() })],
  [
    'shape.baseline',
    'x = 1',
    cst({ name: 'Millimetres', section: reflexed.section.map(([x, y]) => [200 * x, 200 * y]) }),
  ],
  ['shape.baseline', 'x = 1', cst({ name: 'A dot', section: reflexed.section.map(() => [1, 0]) })],
  ['shape.t.step', 'set max to 17', shape({ t: { min: 8, max: 18, step: 3 } })],
  ['shape.t.step', 'wider', shape({ t: { min: 8, max: 18, step: 11 } })],
  ['shape.t.step', 'continuous', shape({ t: { min: 8, max: 18, step: 1e-9 } })],
  ['shape.flap', 'no point', shape({ flap: { hinge: 0.7 } })],
  ['shape', 'nothing to search', { ...shape({ m: 2, p: 4, t: 12 }), ...point({}) }],
  ['points.0.flap', 'needs a hinge', point({ flap: 5 })],
  ['points.0.weight', 'weight 0', point({ weight: 0 })],
  ['points.0.cm', 'above its max', point({ cm: { min: -0.02, max: -0.05 } })],
  ['points.0.cl', 'above 0', { ...point({ cl: 0, reScaling: 'sqrt-cl' }), objective: 'min-drag' }],
  ['points.0.liftToDrag.min', 'at or below 50', point({ cd: { min: 0.01 }, liftToDrag: { min: 60 } })],
  ['points.0.liftToDrag.max', 'at or above 50', point({ cd: { max: 0.01 }, liftToDrag: { max: 40 } })],
  ['objective', 'every point fixes it', { ...point({}), objective: 'max-lift' }],
  ['objective', 'no positive CL', point({ cl: -0.4 })],
])('names %s: %s', (path, words, changes) => {
  const faults = problemFaults(problemWith(changes));
  expect(faults.map((fault) => fault.path.join('.'))).toEqual([path]);
  expect(faults[0].message).toContain(words);
});

test.each([
  {},
  { constraints: { thickness: { min: 0.12, max: 0.12 } } },
  { ...shape({ t: 12 }), constraints: { thickness: { max: 0.12 } } },
  point({ cd: { max: 0.01 }, liftToDrag: { min: 60 } }),
  cst('naca2409', { thickness: { min: 0.13 }, camber: { max: 0.01 }, trailingEdgeAngle: { min: 14 } }),
  cst('naca2409', { thickness: { min: 0.3 } }),
  cst('naca0012', { camber: { min: 0.02 } }),
  cst('naca0006', { thickness: { max: 0.05 }, camber: { min: 0.01 } }),
  cst('naca0012', { camber: { max: -0.01 } }),
  cst(reflexed, { thickness: { min: 0.08, max: 0.0805 } }),
])('finds nothing wrong with sound problem %#', (changes) => {
  expect(problemFaults(problemWith(changes))).toEqual([]);
});
