import { z } from 'zod';
import { tidy } from '../formats/numbers.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import type { Band, OperatingPoint } from '../problem/schema.ts';
import {
  type Fluid,
  GRAVITY,
  SEA_LEVEL_PRESSURE,
  SEA_SALINITY,
  standardAtmosphere,
  water,
} from './fluids.ts';

const speedSchema = z.number().positive();

const wingFields = {
  chord: z.number().positive().max(50),
  speed: speedSchema,
  /** With it, the duty spans the speeds between the two. */
  secondSpeed: speedSchema.optional(),
  /** The mass that each square metre of wing carries, in steady level flight. */
  loading: z.number().positive().optional(),
};

/** What a section has to do, in a designer's terms. Units are SI, with temperatures in °C. */
export const dutySchema = z.discriminatedUnion('medium', [
  z.object({ medium: z.literal('air'), altitude: z.number().min(-500).max(32_000), ...wingFields }),
  z.object({
    medium: z.enum(['fresh-water', 'sea-water']),
    temperature: z.number().min(0).max(40),
    /** Below a surface at sea level. Without it, cavitation is left aside. */
    depth: z.number().min(0).max(1000).optional(),
    ...wingFields,
  }),
]);
export type Duty = z.infer<typeof dutySchema>;

/** The part of an operating point that a duty settles. */
export interface DutyPoint extends Pick<OperatingPoint, 're' | 'reScaling' | 'mach'> {
  cl?: number | Band;
  /** Where cavitation begins at the highest speed. */
  cpMin?: { min: number };
}

const DIGITS = 3;

function fluidOf(duty: Duty): Fluid & { pressureToSpare?: number } {
  if (duty.medium === 'air') return standardAtmosphere(duty.altitude);
  const fluid = water(duty.temperature, duty.medium === 'sea-water' ? SEA_SALINITY : 0);
  if (duty.depth === undefined) return fluid;
  const pressure = SEA_LEVEL_PRESSURE + fluid.density * GRAVITY * duty.depth;
  return { ...fluid, pressureToSpare: pressure - fluid.vapourPressure };
}

/**
 * A wing that carries one weight over a range of speeds keeps its Re √CL, so that range is a band of CL.
 * Whatever else varies with speed is taken at the middle of the range.
 */
export function pointOfDuty(duty: Duty): DutyPoint {
  const { chord, speed, secondSpeed = speed, loading } = duty;
  const { density, kinematicViscosity, speedOfSound, pressureToSpare } = fluidOf(duty);
  const [slow, fast] = [Math.min(speed, secondSpeed), Math.max(speed, secondSpeed)];
  const middle = (slow + fast) / 2;
  const coefficient = (pressure: number, at: number): number =>
    tidy(pressure / (0.5 * density * at ** 2), DIGITS);
  const reynolds = (at: number): number => tidy((at * chord) / kinematicViscosity, DIGITS);

  const point: DutyPoint = {
    re: reynolds(middle),
    reScaling: 'fixed',
    mach: Number((middle / speedOfSound).toFixed(DIGITS)),
  };
  if (pressureToSpare !== undefined)
    point.cpMin = { min: Math.max(-coefficient(pressureToSpare, fast), POINT_MEASURES.cpMin.range.min) };
  if (loading === undefined) return point;

  const weight = loading * GRAVITY;
  const [from, to] = [coefficient(weight, fast), coefficient(weight, slow)];
  if (from === to) return { ...point, cl: from };
  const speedAtUnitLift = Math.sqrt((2 * weight) / density);
  return { ...point, cl: { from, to }, re: reynolds(speedAtUnitLift), reScaling: 'sqrt-cl' };
}
