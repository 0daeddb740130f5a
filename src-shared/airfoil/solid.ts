import { STATION_COUNT, STATIONS, type Surfaces } from './section.ts';

/** Of the solid section at unit chord. The second moments are about its centroid. */
export interface SolidProperties {
  area: number;
  /** Resists flapwise bending. */
  ixx: number;
  iyy: number;
}

/** The trapezoid rule in the stations' angle, in which a round nose is as smooth as the rest. */
const WIDTHS = STATIONS.map((x) => (Math.PI / (STATION_COUNT - 1)) * Math.sqrt(x * (1 - x)));

export function solidProperties({ upper, lower }: Surfaces): SolidProperties {
  let [area, sumX, sumY, sumXX, sumYY] = [0, 0, 0, 0, 0];
  for (let i = 0; i < STATION_COUNT; i++) {
    const depth = upper[i] - lower[i];
    const middle = (upper[i] + lower[i]) / 2;
    const strip = depth * WIDTHS[i];
    area += strip;
    sumX += strip * STATIONS[i];
    sumY += strip * middle;
    sumXX += strip * STATIONS[i] * STATIONS[i];
    sumYY += strip * (middle * middle + (depth * depth) / 12);
  }
  if (area <= 0) return { area, ixx: 0, iyy: 0 };
  return { area, ixx: sumYY - (sumY * sumY) / area, iyy: sumXX - (sumX * sumX) / area };
}
