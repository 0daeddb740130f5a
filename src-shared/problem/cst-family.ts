import { range } from 'd3-array';
import { mapValues } from 'es-toolkit';
import { inverse } from 'ml-matrix';
import { type CstShape, cstHeightsAt, cstSection, cstSurfaces, cstWeightCount } from '../airfoil/cst.ts';
import { fitCst } from '../airfoil/cst-fit.ts';
import { measureShape } from '../airfoil/features.ts';
import { formatCount, formatPercent } from '../format.ts';
import { thicknessRatio } from './buildable.ts';
import type { Axis } from './design.ts';
import { baselineSection, type FamilyKind, type ShapeSpec, type Values } from './family.ts';
import { snapperOf } from './grid.ts';
import type { Constraints } from './limits.ts';

type CstSpec = Extract<ShapeSpec, { family: 'cst' }>;

/** A weight may move by this much plus a share of the thickness, since thick sections have large weights. */
const REACH = { least: 0.04, perThickness: 0.5 };
/** The nose weight may grow or shrink by this factor, and so the nose radius by its square. */
const NOSE_FACTOR = 1.6;
/** The leading-edge term is low and narrow, so it needs more weight for the same effect. */
const NOSE_CAMBER_REACH = 2;
/** Weights closer than this share of the chord move together, which keeps a change of shape fair. */
const FAIRING_LENGTH = 0.45;
const OWN_MOTION = 0.002;
/** The weights of published sections stay within these, each a least reach and one for each unit of thickness. */
const USUAL = { camber: [0.15, 1.5], depth: [0.05, 1], nose: [0.1, 1.6], noseCamber: [0.5, 2.5] };
const LEAST_NOSE = 0.03;
/** The bounds follow the job's thickness in steps, so that a small change of a limit leaves them alone. */
const THICKNESS_CLASS = { least: 0.12, step: 0.04 };

interface Weight {
  name: string;
  label: string;
  /** 1 on the upper surface, -1 on the lower, 0 on both. */
  side: number;
  /** The share of the chord at which it acts most. */
  place: number;
}

function weightsOf(order: number): Weight[] {
  const surface = (name: string, label: string, side: number): Weight[] =>
    Array.from({ length: order }, (_, k) => ({
      name: `${name}${k + 1}`,
      label: `${label} weight ${k + 1}`,
      side,
      place: (k + 1) / order,
    }));
  return [
    { name: 'nose', label: 'Nose weight', side: 0, place: 0 },
    ...surface('upper', 'Upper', 1),
    ...surface('lower', 'Lower', -1),
    { name: 'noseCamber', label: 'Nose camber weight', side: 0, place: 0 },
  ];
}

/**
 * A weight is the sum of a thickness part and a camber part, each varying smoothly along the chord and
 * independent of the other, so that thickening a section leaves its camber alone.
 */
function couplingOf(weights: Weight[]): number[][] {
  const thickening = ({ name, side }: Weight): number => (name === 'nose' ? 1 : side);
  const cambering = ({ name, side }: Weight): number => (name === 'noseCamber' ? 1 : Math.abs(side));
  return weights.map((a) =>
    weights.map((b) => {
      const nearness = Math.exp(-(((a.place - b.place) / FAIRING_LENGTH) ** 2) / 2);
      const shared = thickening(a) * thickening(b) + cambering(a) * cambering(b);
      return nearness * shared + (a === b ? OWN_MOTION : 0);
    }),
  );
}

export const CST_FAMILY: FamilyKind<CstSpec> = {
  label: 'Free form (CST)',
  freeForm: true,
  quantities: () => ({}),
  explain: ({ symmetric }) =>
    `Shapes are smooth${symmetric ? ', symmetric' : ''} changes to a baseline, in CST (Kulfan) form. They are described by measured features, so two shapes with the same features can still differ in detail.`,
  summarize: ({ order, symmetric }, { variables }) =>
    `CST of order ${order}, ${symmetric ? 'symmetric, ' : ''}${formatCount(variables.length, 'variable')}`,
  fit: ({ baseline, order }) => ({ name: 'CST fit', ...fitCst(baselineSection(baseline).section, order) }),
  build,
};

/** The baseline's fit, with the symmetry and the gap that are asked for. */
function startOf({ baseline, order, symmetric, trailingEdgeGap }: CstSpec): CstShape & { weights: number[] } {
  const { weights, ends } = fitCst(baselineSection(baseline).section, order);
  if (!symmetric && trailingEdgeGap === undefined) return { weights, ends };
  const half = (trailingEdgeGap ?? ends.upper - ends.lower) / 2;
  if (!symmetric) {
    const middle = (ends.upper + ends.lower) / 2;
    return { weights, ends: { nose: ends.nose, upper: middle + half, lower: middle - half } };
  }
  const upper = range(1, order + 1).map((k) => (weights[k] - weights[order + k]) / 2);
  return {
    weights: [weights[0], ...upper, ...upper.map((weight) => -weight), 0],
    ends: { nose: 0, upper: half, lower: -half },
  };
}

type Span = [low: number, high: number];

function aroundFit({ name }: Weight, fitted: number, thickness: number, freedom: number): Span {
  if (name === 'nose') return [fitted / NOSE_FACTOR ** freedom, fitted * NOSE_FACTOR ** freedom];
  const reach = freedom * (REACH.least + REACH.perThickness * thickness);
  const span = name === 'noseCamber' ? NOSE_CAMBER_REACH * reach : reach;
  return [fitted - span, fitted + span];
}

function ofUsualSections({ name, side }: Weight, thickness: number): Span {
  const { least, step } = THICKNESS_CLASS;
  const classed = Math.max(least, step * Math.ceil(thickness / step - 0.1));
  const { camber, depth, nose, noseCamber } = mapValues(USUAL, ([base, rate]) => base + rate * classed);
  if (name === 'nose') return [LEAST_NOSE, nose];
  if (name === 'noseCamber') return [-noseCamber, noseCamber];
  return side > 0 ? [-camber, camber + depth] : [-camber - depth, camber];
}

/** Writes a symmetric section's weights into one buffer, which holds until the next call. */
function mirrorOf(order: number): (values: Values) => Values {
  const weights = new Float64Array(cstWeightCount(order));
  return (values) => {
    weights.set(values);
    for (let k = 1; k <= order; k++) weights[order + k] = -values[k];
    return weights;
  };
}

function build(spec: CstSpec, constraints: Constraints): ReturnType<FamilyKind['build']> {
  const { order, freedom, symmetric } = spec;
  const start = startOf(spec);
  const fitted = cstSurfaces(start);
  const { thickness } = measureShape(fitted);
  const thickest = thickness * Math.max(1, thicknessRatio(constraints, fitted));
  const weights = weightsOf(order).slice(0, symmetric ? order + 1 : undefined);
  const allWeights = symmetric ? mirrorOf(order) : (values: Values): Values => values;
  const shapeOf = (values: Values): CstShape => ({ weights: allWeights(values), ends: start.ends });

  const variables = weights.map((weight, index): Axis => {
    const ends = [
      ...aroundFit(weight, start.weights[index], thickness, freedom ?? 1),
      ...(freedom === undefined ? ofUsualSections(weight, thickest) : []),
    ];
    const [min, max] = [Math.floor(Math.min(...ends) * 1e4) / 1e4, Math.ceil(Math.max(...ends) * 1e4) / 1e4];
    return { kind: 'variable', name: weight.name, label: weight.label, unit: '', min, max };
  });

  return {
    variables,
    confined: freedom !== undefined,
    home: Float64Array.from(variables, (axis, index) => snapperOf(axis)(start.weights[index])),
    stiffness: Float64Array.from(inverse(couplingOf(weights)).to1DArray()),
    section: (values) => cstSection(shapeOf(values)),
    surfaces: (values, into) => cstSurfaces(shapeOf(values), into),
    heightsAt(stations) {
      const fill = cstHeightsAt(stations);
      return (values, into) => fill(shapeOf(values), into);
    },
    measures: (_, surfaces) => measureShape(surfaces),
    label(values) {
      const { thickness, camber } = measureShape(cstSurfaces(shapeOf(values)));
      return `${formatPercent(thickness, 2)} thick, ${symmetric ? 'symmetric' : `${formatPercent(camber, 2)} camber`}`;
    },
  };
}
