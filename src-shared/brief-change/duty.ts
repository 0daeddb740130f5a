import { type Duty, dutySchema } from '../duty/duty.ts';
import { parseInput } from '../formats/issues.ts';
import { workOut } from './arithmetic.ts';
import type { StatedDuty } from './schema.ts';

const USUAL_WATER_TEMPERATURE = 15;

function celsius(text: string): number {
  const degrees = workOut(text.replace(/[CF]\s*$/, ''));
  return /F\s*$/.test(text) ? (degrees - 32) / 1.8 : degrees;
}

/** A duty in the calculator's own units. */
export function readDuty(stated: StatedDuty): Duty {
  const given = (text: string, kind: Parameters<typeof workOut>[1]): number | undefined =>
    text.trim() ? workOut(text, kind) : undefined;
  return parseInput(dutySchema, {
    medium: stated.medium,
    chord: given(stated.chord, 'a length'),
    speed: given(stated.speed, 'a speed'),
    secondSpeed: given(stated.secondSpeed, 'a speed'),
    loading: given(stated.loading, 'a mass for each area'),
    altitude: given(stated.altitude, 'a length') ?? 0,
    depth: given(stated.depth, 'a length'),
    temperature: stated.temperature.trim() ? celsius(stated.temperature) : USUAL_WATER_TEMPERATURE,
  });
}
