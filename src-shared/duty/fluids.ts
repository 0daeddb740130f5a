/** In SI units. */
export interface Fluid {
  density: number;
  kinematicViscosity: number;
  /** Infinite for a liquid, which is taken as incompressible. */
  speedOfSound: number;
}

export const GRAVITY = 9.80665;
export const SEA_LEVEL_PRESSURE = 101_325;
/** Of standard sea water, in kg/kg. */
export const SEA_SALINITY = 0.035165;

const SEA_LEVEL_TEMPERATURE = 288.15;
const EARTH_RADIUS = 6_356_766;
const GAS_CONSTANT = 287.05287;
const HEAT_CAPACITY_RATIO = 1.4;

/** Each layer's top in geopotential metres, and its warming in K/m. */
const LAYERS = [
  { top: 11_000, lapse: -0.0065 },
  { top: 20_000, lapse: 0 },
  { top: 32_000, lapse: 0.001 },
];

/** The U.S. Standard Atmosphere of 1976, which is also ICAO's, at a height in metres of up to 32 km. */
export function standardAtmosphere(altitude: number): Fluid {
  const geopotential = (EARTH_RADIUS * altitude) / (EARTH_RADIUS + altitude);
  let [base, temperature, pressure] = [0, SEA_LEVEL_TEMPERATURE, SEA_LEVEL_PRESSURE];
  for (const { top, lapse } of LAYERS) {
    const climb = Math.min(geopotential, top) - base;
    const above = temperature + lapse * climb;
    pressure *=
      lapse === 0
        ? Math.exp((-GRAVITY * climb) / (GAS_CONSTANT * temperature))
        : (above / temperature) ** (-GRAVITY / (GAS_CONSTANT * lapse));
    base += climb;
    temperature = above;
  }
  const density = pressure / (GAS_CONSTANT * temperature);
  // Sutherland's law.
  const viscosity = (1.458e-6 * temperature ** 1.5) / (temperature + 110.4);
  return {
    density,
    kinematicViscosity: viscosity / density,
    speedOfSound: Math.sqrt(HEAT_CAPACITY_RATIO * GAS_CONSTANT * temperature),
  };
}

/** Equations 8, 22, 23 and 29 of Sharqawy, Lienhard and Zubair (2010), with Buck's vapour pressure (1996). */
export function water(celsius: number, salinity: number): Fluid & { vapourPressure: number } {
  const series = (...terms: number[]): number => terms.reduceRight((sum, term) => sum * celsius + term);
  const density =
    series(999.9, 2.034e-2, -6.162e-3, 2.261e-5, -4.657e-8) +
    salinity * series(802, -2.001, 1.677e-2 - 1.613e-5 * salinity, -3.06e-5);
  const freshViscosity = 4.2844e-5 + 1 / (0.157 * (celsius + 64.993) ** 2 - 91.296);
  const thickening =
    salinity * series(1.541, 1.998e-2, -9.52e-5) + salinity ** 2 * series(7.974, -7.561e-2, 4.724e-4);
  const freshVapour = 611.21 * Math.exp(((18.678 - celsius / 234.5) * celsius) / (257.14 + celsius));
  return {
    density,
    kinematicViscosity: (freshViscosity * (1 + thickening)) / density,
    speedOfSound: Number.POSITIVE_INFINITY,
    vapourPressure: freshVapour / (1 + (0.57357 * salinity) / (1 - salinity)),
  };
}
