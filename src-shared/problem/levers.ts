import { heightAt, measureShape, thicknessAt } from '../airfoil/features.ts';
import type { Side } from '../airfoil/section.ts';
import { namesOf } from '../measures/measure.ts';
import { SHAPE_MEASURES, type Shape, type ShapeMeasureName } from '../measures/shape.ts';
import type { Design, DesignSpace } from './design.ts';
import { FIRMNESS } from './wish.ts';

export type Reading = (shape: Shape) => number;

/** One thing that a designer changes about a free form. */
export interface Lever {
  label: string;
  /** What is measured. */
  meaning: string;
  unit: string;
  decimals: number;
  /** In `unit`: a change that a designer would just notice. */
  notch: number;
  /** In `unit`, where it cannot take any value. */
  least?: number;
  /** In `unit`. */
  read: Reading;
  /** What a rise and a fall are called. */
  words: [rise: string, fall: string];
  /** The same, where the value is negative and has a name of its own. A fall is then more of that. */
  wordsBelowZero?: [rise: string, fall: string];
  /** What a pull holds still on this shape. */
  keeps(shape: Shape): Reading[];
  /** What it leaves alone unless a limit needs it moved. The rest follows by the smoothest change. */
  steadies: Reading[];
  /** Whether it means anything on this shape. */
  applies?(shape: Shape): boolean;
  /** It bends the mean line, so a symmetric family lacks it. */
  cambers?: boolean;
}

/** Of the chord: a mean line flatter than this has no crest to hold or to move. */
const SLIGHT_CAMBER = 0.001;
/** Where each surface's fullness is read. */
const FULLNESS = { forward: 0.15, aft: 0.65 };
const WHOLE_SURFACE = [0.05, 0.2, 0.45, 0.75];
const [FRONT, REAR] = [
  [0.03, 0.15],
  [0.6, 0.85],
];
const HEIGHT = { unit: '% c', decimals: 2 };

const hasCrest = ({ features }: Shape): boolean => Math.abs(features.camber) >= SLIGHT_CAMBER;

function measured(
  name: ShapeMeasureName,
): Pick<Lever, 'label' | 'unit' | 'decimals' | 'notch' | 'least' | 'read'> {
  const { label, unit, decimals, factor = 1, notch = 1, range, read } = SHAPE_MEASURES[name];
  return { label, unit, decimals, notch, least: factor * range.min, read: (shape) => factor * read(shape) };
}

/** Holds the section's main proportions, but for those named. */
function proportionsBut(...free: ShapeMeasureName[]): Lever['keeps'] {
  return (shape) =>
    (['thickness', 'thicknessPosition', 'camber', 'camberPosition'] as const)
      .filter((name) => !free.includes(name) && (hasCrest(shape) || !name.startsWith('camber')))
      .map((name) => SHAPE_MEASURES[name].read);
}

/** How far a surface stands out from the chord, in % c. */
function depthAt(side: Side, x: number): Reading {
  return ({ surfaces }) => (side === 'upper' ? 100 : -100) * heightAt(surfaces[side], x);
}

function meanLineAt(x: number): Reading {
  return ({ surfaces: { upper, lower } }) => 50 * (heightAt(upper, x) + heightAt(lower, x));
}

function thicknessOver(stations: number[]): Reading[] {
  return stations.map(
    (x) =>
      ({ surfaces }) =>
        thicknessAt(surfaces, x),
  );
}

const EDGES = { nose: SHAPE_MEASURES.noseRadius.read, tail: SHAPE_MEASURES.trailingEdgeAngle.read };
const MEAN_LINE = { front: FRONT.map(meanLineAt), rear: REAR.map(meanLineAt) };
const THICKNESS = {
  front: [EDGES.nose, ...thicknessOver(FRONT)],
  rear: [...thicknessOver(REAR), EDGES.tail],
};
const WHOLE_MEAN_LINE = [...MEAN_LINE.front, ...MEAN_LINE.rear];
const WHOLE_THICKNESS = [...THICKNESS.front, ...THICKNESS.rear];

/** How far the mean line at `x` stands above a straight line between two other stations, in % c. */
function bulge(from: number, x: number, to: number): Reading {
  const share = (x - from) / (to - from);
  const [first, middle, last] = [from, x, to].map(meanLineAt);
  return (shape) => middle(shape) - (1 - share) * first(shape) - share * last(shape);
}

function fullness(side: Side, part: keyof typeof FULLNESS): Lever {
  const [other, otherPart] = [
    side === 'upper' ? 'lower' : 'upper',
    part === 'aft' ? 'forward' : 'aft',
  ] as const;
  return {
    label: `${side === 'upper' ? 'Upper' : 'Lower'} fullness, ${part}`,
    meaning: `How far the ${side} surface stands out from the chord at ${100 * FULLNESS[part]} % c`,
    ...HEIGHT,
    notch: 0.1,
    read: depthAt(side, FULLNESS[part]),
    words: [`fuller ${side} surface ${part}`, `flatter ${side} surface ${part}`],
    keeps: () => [SHAPE_MEASURES.thickness.read, depthAt(side, FULLNESS[otherPart])],
    steadies: [EDGES.nose, ...WHOLE_SURFACE.map((x) => depthAt(other, x))],
    cambers: true,
  };
}

/** A symmetric section's surfaces move together. */
function bothFullnesses(part: keyof typeof FULLNESS): Lever {
  return {
    ...fullness('upper', part),
    label: `Fullness, ${part}`,
    meaning: `How far each surface stands out from the chord at ${100 * FULLNESS[part]} % c`,
    words: [`fuller ${part}`, `slimmer ${part}`],
    keeps: () => [
      SHAPE_MEASURES.thickness.read,
      depthAt('upper', FULLNESS[part === 'aft' ? 'forward' : 'aft']),
    ],
    steadies: [EDGES.nose],
    cambers: false,
  };
}

const levers = {
  thickness: {
    ...measured('thickness'),
    meaning: 'The greatest thickness',
    words: ['thicker', 'thinner'],
    keeps: proportionsBut('thickness'),
    steadies: WHOLE_MEAN_LINE,
  },
  thicknessPosition: {
    ...measured('thicknessPosition'),
    meaning: 'Where the section is thickest',
    words: ['thickest further aft', 'thickest further forward'],
    keeps: proportionsBut('thicknessPosition'),
    steadies: WHOLE_MEAN_LINE,
  },
  camber: {
    ...measured('camber'),
    meaning: 'The greatest height of the mean line',
    words: ['more camber', 'less camber'],
    wordsBelowZero: ['less negative camber', 'more negative camber'],
    keeps: proportionsBut('camber'),
    steadies: WHOLE_THICKNESS,
    cambers: true,
  },
  camberPosition: {
    ...measured('camberPosition'),
    meaning: 'Where the mean line is highest',
    words: ['camber further aft', 'camber further forward'],
    keeps: proportionsBut('camberPosition'),
    steadies: WHOLE_THICKNESS,
    applies: hasCrest,
    cambers: true,
  },
  rearLoading: {
    label: 'Rear loading',
    meaning: 'How far the mean line arches over the last 40 % of the chord. Below zero it is reflex',
    ...HEIGHT,
    notch: 0.05,
    read: bulge(0.6, 0.8, 1),
    words: ['more rear loading', 'less rear loading'],
    wordsBelowZero: ['less reflex', 'more reflex'],
    keeps: proportionsBut(),
    steadies: [...WHOLE_THICKNESS, ...MEAN_LINE.front],
    cambers: true,
  },
  noseRadius: {
    ...measured('noseRadius'),
    meaning: 'The radius of the leading edge',
    words: ['blunter nose', 'sharper nose'],
    keeps: proportionsBut(),
    steadies: [...WHOLE_MEAN_LINE, ...THICKNESS.rear],
  },
  noseDroop: {
    label: 'Nose droop',
    meaning: 'How far the mean line arches over the first 20 % of the chord',
    ...HEIGHT,
    notch: 0.05,
    read: bulge(0, 0.07, 0.2),
    words: ['more nose droop', 'less nose droop'],
    keeps: proportionsBut(),
    steadies: [...WHOLE_THICKNESS, ...MEAN_LINE.rear],
    cambers: true,
  },
  upperForward: fullness('upper', 'forward'),
  upperAft: fullness('upper', 'aft'),
  lowerForward: fullness('lower', 'forward'),
  lowerAft: fullness('lower', 'aft'),
  fullnessForward: bothFullnesses('forward'),
  fullnessAft: bothFullnesses('aft'),
  trailingEdgeAngle: {
    ...measured('trailingEdgeAngle'),
    meaning: 'The wedge between the surfaces at the trailing edge',
    words: ['wider trailing-edge wedge', 'finer trailing-edge wedge'],
    keeps: proportionsBut(),
    steadies: [...WHOLE_MEAN_LINE, ...THICKNESS.front],
  },
} satisfies Record<string, Lever>;
export type LeverName = keyof typeof levers;
export const LEVERS: Record<LeverName, Lever> = levers;

const ONLY_IF_SYMMETRIC: LeverName[] = ['fullnessForward', 'fullnessAft'];

/** Of a free form. */
export function isSymmetric({ features }: DesignSpace): boolean {
  return !features.some(({ name }) => name === 'camber');
}

/** None for a family whose own variables are a designer's terms. */
export function leversOf(space: DesignSpace): LeverName[] {
  if (space.features.length === 0) return [];
  return namesOf(LEVERS).filter((name) =>
    isSymmetric(space) ? !LEVERS[name].cambers : !ONLY_IF_SYMMETRIC.includes(name),
  );
}

/** All that a pull leaves as it is on this shape, and how firmly. */
export function holdsOf({ keeps, steadies }: Lever, shape: Shape): { read: Reading; firmness: number }[] {
  return [
    ...keeps(shape).map((read) => ({ read, firmness: FIRMNESS.kept })),
    ...steadies.map((read) => ({ read, firmness: FIRMNESS.steadied })),
  ];
}

export function shapeOf(space: DesignSpace, design: Design): Shape {
  const surfaces = space.surfaces(design);
  return { surfaces, features: measureShape(surfaces) };
}

/** Several readings of a design, from one look at its shape. */
export function readerOf(space: DesignSpace, readings: Reading[]): (design: Design) => number[] {
  return (design) => {
    const shape = shapeOf(space, design);
    return readings.map((read) => read(shape));
  };
}

/** Where each of a space's levers stands, in its unit. */
export function readLevers(space: DesignSpace, design: Design): Record<string, number> {
  const shape = shapeOf(space, design);
  return Object.fromEntries(leversOf(space).map((name) => [name, LEVERS[name].read(shape)]));
}
