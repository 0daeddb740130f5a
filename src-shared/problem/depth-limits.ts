import { range } from 'd3-array';
import { ENVELOPE } from '../airfoil/features.ts';
import { STATION_COUNT, STATIONS } from '../airfoil/section.ts';
import { boundsOf } from './margin.ts';
import { heightOf, type Inequality, type StationLimit } from './profile.ts';

const LAST = STATION_COUNT - 1;
export const DEGREE = Math.PI / 180;
/** The rear begins here. */
export const MID_CHORD = 0.5;
/** The rear must narrow from the first of these stations on, and at the full wedge from the second. */
const TAPER = { from: 0.65, full: 0.8 };
/** The search aims this much above a least value, so that a step that nearly meets its aim is admitted. */
const AIM = 1.01;

/** The least of some readings, each in the bound's unit. */
function leastOf(label: string, unit: string, min: number, readings: Inequality[]): StationLimit {
  const [bound] = boundsOf({ min }, { label, unit, leastScale: unit ? 1 : 0.1 });
  const inequalities = readings.map((reading) => ({
    ...reading,
    weight: reading.weight / bound.scale,
    offset: (reading.offset - AIM * min) / bound.scale,
  }));
  return {
    bound,
    read(profile) {
      let least = Number.POSITIVE_INFINITY;
      for (const reading of readings) least = Math.min(least, heightOf(reading, profile));
      return least;
    },
    inequalities: () => inequalities,
  };
}

/** Up to a station. Clearance is roughly the wedge angle in radians: 0.02 is about a degree. */
export function clearanceLimit(min: number, until: number): StationLimit {
  const readings = range(1, LAST)
    .filter((station) => STATIONS[station] <= until)
    .map((station): Inequality => ({ trace: 'depth', station, weight: 1 / ENVELOPE[station], offset: 0 }));
  return leastOf('Clearance between the surfaces', '', min, readings);
}

/** `floor` gives the least depth at each station, beyond what the trailing-edge gap adds. */
export function rearDepthLimit(floor: (x: number) => number, gap: number): StationLimit {
  const readings = range(LAST / 2, LAST, 2).map((station): Inequality => {
    const weight = 100 / floor(STATIONS[station]);
    return { trace: 'depth', station, weight, offset: -weight * gap * STATIONS[station] };
  });
  return leastOf('Rear thickness', '% of its floor', 100, readings);
}

/** The rear narrows all the way to the edge, so it has no neck and ends in a wedge of so many degrees. */
export function taperLimit(wedge: number): StationLimit {
  const readings = range(LAST)
    .filter((station) => STATIONS[station] >= TAPER.from)
    .map((station): Inequality => {
      const x = STATIONS[station];
      const excused = Math.max(0, (TAPER.full - x) / (TAPER.full - TAPER.from));
      const weight = 1 / (STATIONS[station + 1] - x) / DEGREE;
      return { trace: 'depth', station, less: station + 1, weight, offset: excused * wedge };
    });
  return leastOf('Rear taper', '°', wedge, readings);
}
