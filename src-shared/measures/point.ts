import { difference, mapValues } from 'es-toolkit';
import type { Coefficients, Pressure } from '../flow.ts';
import { fieldsFor, type Measure, namesOf } from './measure.ts';

/** A measure that is kept with each result, and that the surrogate can model. */
export interface OutputMeasure extends Measure {
  /** How much it differs between unlike designs; of its logarithm, if that is what is modelled. */
  spread: number;
  logarithmic?: boolean;
  /** Nearly linear in a shape and its angle, so that it has no optimum between the bounds. */
  linear?: boolean;
  /** What is expected before anything is known, if not 0. */
  typical?: number;
  /** Reads it from solved or predicted pressures. Without this, a solver states it. */
  ofPressure?(pressure: Pressure): number;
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
    usual: true,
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
    usual: true,
  },
  transitionTop: { ...TRANSITION, label: 'Transition on the upper surface', symbol: 'Upper xtr' },
  transitionBottom: { ...TRANSITION, label: 'Transition on the lower surface', symbol: 'Lower xtr' },
  cpMin: {
    label: 'Least pressure coefficient',
    symbol: 'Least Cp',
    unit: '',
    decimals: 3,
    range: { min: -200, max: 1 },
    leastScale: 0.5,
    spread: 0.2,
    better: 1,
    ofPressure: ({ cp }) => Math.min(...cp),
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
    usual: true,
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
} satisfies Record<string, PointMeasure>;

export type PointMeasureName = Output | keyof typeof derived;
export const POINT_MEASURES: Record<PointMeasureName, PointMeasure> = {
  ...mapValues(
    OUTPUTS,
    (output, name): PointMeasure => ({
      ...output,
      needs: [name],
      read: (values) => values[name] ?? Number.NaN,
    }),
  ),
  ...derived,
};

const OF_PRESSURE = namesOf(OUTPUTS).filter((name) => OUTPUTS[name].ofPressure);

/** The outputs that a pressure distribution gives. */
export function pressureOutputs(pressure: Pressure): Partial<Record<Output, number>> {
  return fieldsFor(OF_PRESSURE, (name) => OUTPUTS[name].ofPressure?.(pressure));
}
