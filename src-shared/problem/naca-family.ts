import { measureShape } from '../airfoil/features.ts';
import { type NacaDigits, nacaDigits, nacaName, nacaSection, nacaSurfaces } from '../airfoil/naca.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { axisTitle, formatCount } from '../format.ts';
import {
  baselineSection,
  describeQuantity,
  type FamilyKind,
  type ShapeSpec,
  uncoupled,
  type Values,
  variablesOf,
} from './family.ts';
import { snapperOf } from './grid.ts';

type NacaSpec = Extract<ShapeSpec, { family: 'naca4' }>;

const DIGITS = [
  { name: 'm', label: 'Camber', unit: '% c' },
  { name: 'p', label: 'Camber position', unit: 'c/10' },
  { name: 't', label: 'Thickness', unit: '% c' },
] as const;

function closestDigits(baseline: NacaSpec['baseline']): NacaDigits | null {
  if (baseline === undefined) return null;
  const named = typeof baseline === 'string' && nacaDigits(baseline);
  if (named) return named;
  const { camber, camberPosition, thickness } = measureShape(surfacesOf(baselineSection(baseline).section));
  return { m: 100 * camber, p: 10 * camberPosition, t: 100 * thickness };
}

export const NACA_FAMILY: FamilyKind<NacaSpec> = {
  label: 'NACA four-digit',
  freeForm: false,
  quantities: ({ m, p, t }) => ({ m, p, t }),
  explain: ({ m, p, t }) =>
    `Shapes are NACA four-digit sections. m is the greatest camber in % of the chord (${describeQuantity(m)}), p its position in tenths of the chord (${describeQuantity(p)}) and t the greatest thickness in % of the chord (${describeQuantity(t)}).`,
  summarize(_, { variables, gridSize }) {
    const ranges = variables.map((axis) => `${axisTitle(axis)} ${axis.min} to ${axis.max}`).join('; ');
    return `NACA four-digit${gridSize === null ? '' : `, ${formatCount(gridSize, 'design')}`}. ${ranges}`;
  },
  build,
};

function build(spec: NacaSpec): ReturnType<FamilyKind['build']> {
  const free = DIGITS.filter(({ name }) => typeof spec[name] === 'object');
  const variables = free.flatMap((digit) => variablesOf(spec[digit.name], digit));
  const [m, p, t] = DIGITS.map((digit) => {
    const quantity = spec[digit.name];
    const index = free.indexOf(digit);
    return (values: Values): number => (typeof quantity === 'number' ? quantity : values[index]);
  });
  const { trailingEdgeGap } = spec;
  const digitsOf = (values: Values): NacaDigits => ({
    m: m(values),
    p: p(values),
    t: t(values),
    trailingEdgeGap,
  });
  const closest = closestDigits(spec.baseline);

  return {
    variables,
    confined: true,
    home: Float64Array.from(variables, (axis, i) =>
      snapperOf(axis)(closest?.[free[i].name] ?? (axis.min + axis.max) / 2),
    ),
    stiffness: uncoupled(variables),
    section: (values) => nacaSection(digitsOf(values)),
    surfaces: (values, into) => nacaSurfaces(digitsOf(values), into),
    heightsAt: (stations) => (values, into) => nacaSurfaces(digitsOf(values), into, stations),
    measures(values, surfaces) {
      // The digits are what a designer means: a NACA 2412 meets a limit of 12 %, though it measures 12.003 %.
      const measures = measureShape(surfaces);
      if (trailingEdgeGap === undefined) measures.thickness = t(values) / 100;
      if (p(values) > 0) measures.camber = m(values) / 100;
      return measures;
    },
    label: (values) => nacaName(digitsOf(values)),
  };
}
