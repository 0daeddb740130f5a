export type Point = readonly [x: number, y: number];

/** An outline of unit chord in Selig order: trailing edge, upper surface, nose, lower surface, back. */
export type Section = readonly Point[];

export interface NamedSection {
  name: string;
  section: Section;
}

export const STATION_COUNT = 61;

/** Cosine-spaced chord stations, from the nose (0) to the trailing edge (1). */
export const STATIONS: Float64Array = Float64Array.from(
  { length: STATION_COUNT },
  (_, index) => (1 - Math.cos((Math.PI * index) / (STATION_COUNT - 1))) / 2,
);

/** Heights at `STATIONS`: the cheap form of a shape, which searches measure by the thousand. */
export interface Surfaces {
  upper: Float64Array;
  lower: Float64Array;
}

export const SIDES = ['upper', 'lower'] as const;
export type Side = (typeof SIDES)[number];
