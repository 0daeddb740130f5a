import type { Duty } from '../../src-shared/duty/duty.ts';

/** Each with its size in the SI unit. */
export const UNITS = {
  speed: {
    'm/s': { label: 'm/s', size: 1 },
    'km/h': { label: 'km/h', size: 1 / 3.6 },
    knots: { label: 'knots', size: 1852 / 3600 },
  },
  loading: { 'g/dm²': { label: 'g/dm²', size: 0.1 }, 'kg/m²': { label: 'kg/m²', size: 1 } },
};

type Entry = number | string;

/** A duty as typed. Speeds and the loading are in the units chosen, so choosing another keeps their digits. */
export interface CalculatorDraft {
  medium: Duty['medium'];
  altitude: Entry;
  temperature: Entry;
  depth?: Entry;
  chord: Entry;
  speed: Entry;
  secondSpeed?: Entry;
  speedUnit: keyof typeof UNITS.speed;
  loading?: Entry;
  loadingUnit: keyof typeof UNITS.loading;
}

export const BLANK_CALCULATOR: CalculatorDraft = {
  medium: 'air',
  altitude: 0,
  temperature: 15,
  chord: 0.2,
  speed: 15,
  speedUnit: 'm/s',
  loadingUnit: 'g/dm²',
};

export function inSiUnits(typed: CalculatorDraft): object {
  const scaled = (entry: Entry | undefined, { size }: { size: number }): Entry | undefined =>
    typeof entry === 'number' ? entry * size : entry;
  return {
    ...typed,
    speed: scaled(typed.speed, UNITS.speed[typed.speedUnit]),
    secondSpeed: scaled(typed.secondSpeed, UNITS.speed[typed.speedUnit]),
    loading: scaled(typed.loading, UNITS.loading[typed.loadingUnit]),
  };
}
