import { inverse } from 'ml-matrix';
import { cstSection, cstSurfaces } from '../airfoil/cst.ts';
import { fitCst } from '../airfoil/cst-fit.ts';
import { measureShape } from '../airfoil/features.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { formatCount, formatPercent } from '../format.ts';
import type { Axis } from './design.ts';
import { baselineSection, type Family, type FamilyKind, type ShapeSpec } from './family.ts';
import { snapperOf } from './grid.ts';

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
const WITNESS_ORDER = 15;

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
  explain: () =>
    'Shapes are smooth changes to a baseline, in CST (Kulfan) form. They are described by measured features, so two shapes with the same features can still differ in detail.',
  summarize: ({ order }, { variables }) =>
    `CST of order ${order}, ${formatCount(variables.length, 'variable')}`,
  fit: ({ baseline, order }) => ({ name: 'CST fit', ...fitCst(baselineSection(baseline).section, order) }),
  build,
};

function build({ baseline, order, freedom }: CstSpec): Omit<Family, 'freeForm'> {
  const { section } = baselineSection(baseline);
  const fit = fitCst(section, order);
  const { ends } = fit;
  const reach = freedom * (REACH.least + REACH.perThickness * measureShape(cstSurfaces(fit)).thickness);
  const weights = weightsOf(order);

  const variables = weights.map(({ name, label }, index): Axis => {
    const fitted = fit.weights[index];
    const span = name === 'noseCamber' ? NOSE_CAMBER_REACH * reach : reach;
    const factor = NOSE_FACTOR ** freedom;
    const [low, high] = name === 'nose' ? [fitted / factor, fitted * factor] : [fitted - span, fitted + span];
    const [min, max] = [Math.floor(low * 1e4) / 1e4, Math.ceil(high * 1e4) / 1e4];
    return { kind: 'variable', name, label, unit: '', min, max };
  });

  return {
    variables,
    home: Float64Array.from(variables, (axis, index) => snapperOf(axis)(fit.weights[index])),
    witnesses: [surfacesOf(section), cstSurfaces(fitCst(section, WITNESS_ORDER))],
    stiffness: Float64Array.from(inverse(couplingOf(weights)).to1DArray()),
    section: (values) => cstSection({ weights: values, ends }),
    surfaces: (values, into) => cstSurfaces({ weights: values, ends }, into),
    measures: (_, surfaces) => measureShape(surfaces),
    label(values) {
      const { thickness, camber } = measureShape(cstSurfaces({ weights: values, ends }));
      return `${formatPercent(thickness, 2)} thick, ${formatPercent(camber, 2)} camber`;
    },
  };
}
