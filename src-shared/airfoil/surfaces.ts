import { contourOf } from './contour.ts';
import type { Point } from './section.ts';
import { type Section, STATION_COUNT, STATIONS, type Surfaces } from './section.ts';

/** Each surface's stations run from the foremost point to its own end. Heights keep the section's axes. */
export function surfacesOf(section: Section): Surfaces {
  const { at, reach, nose, length } = contourOf(section);
  const [noseX, noseY] = at(nose);
  const heights = (end: number): Float64Array => {
    const [endX, endY] = at(end);
    return STATIONS.map((station, index) => {
      if (index === 0) return noseY;
      if (index === STATION_COUNT - 1) return endY;
      return at(reach(noseX + station * (endX - noseX), end))[1];
    });
  };
  return { upper: heights(0), lower: heights(length) };
}

export function blankSurfaces(count = STATION_COUNT): Surfaces {
  // Allocation costs more than filling, so both surfaces share one buffer.
  const heights = new Float64Array(2 * count);
  return { upper: heights.subarray(0, count), lower: heights.subarray(count) };
}

export function camberLineOf({ upper, lower }: Surfaces): Point[] {
  return Array.from(STATIONS, (x, station) => [x, (upper[station] + lower[station]) / 2]);
}
