import { difference, mapValues } from 'es-toolkit';
import type { Coefficients, Flap, Pressure } from '../flow.ts';
import { hingeMoment } from './hinge-moment.ts';
import { type Measure, namesOf } from './measure.ts';

/** A measure that is kept with each result, and that the surrogate can model. */
export interface OutputMeasure extends Measure {
  /** How much it differs between unlike designs; of its logarithm, if that is what is modelled. */
  spread: number;
  logarithmic?: boolean;
  /** Nearly linear in a shape and its angle, so that it has no optimum between the bounds. */
  linear?: boolean;
  /** What is expected before anything is known, if not 0. */
  typical?: number;
  /** It belongs to the first peak of lift in the point's flow, so it takes a sweep up to there. */
  atStall?: boolean;
  /** Reads it from solved or predicted pressures. Without this, a solver states it. */
  ofPressure?(pressure: Pressure, flap: Flap | null): number | undefined;
}

const PLAIN = { unit: '', decimals: 4 };
const TRANSITION = { unit: '', decimals: 3, range: { min: 0, max: 1 }, leastScale: 0.2, spread: 0.15 };

const outputs = {
  alpha: {
    label: 'Angle of attack',
    symbol: 'α',
    unit: '°',
    decimals: 2,
    range: { min: -180, max: 180 },
    leastScale: 4,
    spread: 2,
    linear: true,
  },
  cl: {
    ...PLAIN,
    label: 'Lift coefficient',
    symbol: 'CL',
    range: { min: -6, max: 6 },
    leastScale: 0.4,
    spread: 0.2,
    linear: true,
    better: 1,
  },
  cm: {
    ...PLAIN,
    label: 'Pitching moment',
    symbol: 'CM',
    range: { min: -3, max: 3 },
    leastScale: 0.05,
    spread: 0.03,
    linear: true,
  },
  cd: {
    label: 'Drag coefficient',
    symbol: 'CD',
    unit: '',
    decimals: 5,
    range: { min: 0, max: 3 },
    leastScale: 0.001,
    spread: 0.2,
    logarithmic: true,
    typical: 0.01,
    better: -1,
  },
  transitionTop: { ...TRANSITION, label: 'Transition on the upper surface', symbol: 'Upper xtr' },
  transitionBottom: { ...TRANSITION, label: 'Transition on the lower surface', symbol: 'Lower xtr' },
  cpMin: {
    label: 'Least pressure coefficient',
    symbol: 'Least Cp',
    unit: '',
    decimals: 3,
    range: { min: -200, max: 0 },
    leastScale: 0.5,
    spread: 0.2,
    better: 1,
    ofPressure: ({ cp }) => Math.min(...cp),
  },
  hingeMoment: {
    ...PLAIN,
    label: 'Hinge moment',
    symbol: 'CH',
    decimals: 5,
    range: { min: -1, max: 1 },
    leastScale: 0.005,
    spread: 0.004,
    linear: true,
    ofPressure: (pressure, flap) => (flap ? hingeMoment(pressure, flap) : undefined),
  },
  clMax: {
    label: 'Greatest lift',
    symbol: 'CLmax',
    unit: '',
    decimals: 3,
    range: { min: -6, max: 6 },
    leastScale: 0.4,
    spread: 0.15,
    better: 1,
    atStall: true,
  },
  stallAlpha: {
    label: 'Angle of the stall',
    symbol: 'Stall α',
    unit: '°',
    decimals: 2,
    range: { min: -90, max: 90 },
    leastScale: 4,
    spread: 2,
    better: 1,
    atStall: true,
  },
} satisfies Record<string, OutputMeasure>;
export type Output = keyof typeof outputs;
export const OUTPUTS: Record<Output, OutputMeasure> = outputs;

/** Every result has these. */
export const COEFFICIENTS = ['alpha', 'cl', 'cd', 'cm'] as const;
export type Coefficient = (typeof COEFFICIENTS)[number];

export const OPTIONAL_OUTPUTS = difference(namesOf(OUTPUTS), COEFFICIENTS) as Exclude<Output, Coefficient>[];

/** A measure of the flow at one operating point. */
export interface PointMeasure extends Measure {
  needs: Output[];
  /** NaN where the values lack an output that it needs. */
  read(values: Coefficients): number;
}

const derived = {
  liftToDrag: {
    label: 'Lift-to-drag ratio',
    symbol: 'L/D',
    unit: '',
    decimals: 1,
    range: { min: -1000, max: 1000 },
    leastScale: 10,
    better: 1,
    needs: ['cl', 'cd'],
    read: ({ cl, cd }) => cl / cd,
  },
  endurance: {
    label: 'Endurance factor',
    symbol: 'CL^1.5/CD',
    unit: '',
    decimals: 1,
    range: { min: -1000, max: 1000 },
    leastScale: 10,
    better: 1,
    needs: ['cl', 'cd'],
    // Keeping the sign of CL makes negative lift a poor score, where CL^1.5 would be no number.
    read: ({ cl, cd }) => (cl * Math.sqrt(Math.abs(cl))) / cd,
  },
  stallMargin: {
    label: 'Margin to the stall',
    symbol: 'Stall margin',
    unit: '°',
    decimals: 2,
    range: { min: -90, max: 90 },
    leastScale: 4,
    better: 1,
    needs: ['alpha', 'stallAlpha'],
    read: ({ alpha, stallAlpha = Number.NaN }) => stallAlpha - alpha,
  },
} satisfies Record<string, PointMeasure>;

const plain = mapValues(
  OUTPUTS,
  (output, name): PointMeasure => ({
    ...output,
    needs: [name],
    read: (values) => values[name] ?? Number.NaN,
  }),
);
/** A point's `alpha` and `cl` say where it lies, so a limit on the one that results has a name of its own. */
const resulting = { resultingAlpha: plain.alpha, resultingCl: plain.cl };

export type PointMeasureName = Output | keyof typeof derived | keyof typeof resulting;
export const POINT_MEASURES: Record<PointMeasureName, PointMeasure> = { ...plain, ...derived, ...resulting };

const OF_PRESSURE = namesOf(OUTPUTS).filter((name) => OUTPUTS[name].ofPressure);

/** The outputs that a pressure distribution gives. */
export function pressureOutputs(
  pressure: Pressure,
  flap: Flap | null = null,
): Partial<Record<Output, number>> {
  const outputs: Partial<Record<Output, number>> = {};
  for (const name of OF_PRESSURE) {
    const value = OUTPUTS[name].ofPressure?.(pressure, flap);
    if (value !== undefined) outputs[name] = value;
  }
  return outputs;
}
