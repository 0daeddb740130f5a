import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pointOfDuty } from '../../src-shared/duty/duty.ts';
import { SEA_SALINITY, standardAtmosphere, water } from '../../src-shared/duty/fluids.ts';
import { reynoldsAt } from '../../src-shared/flow.ts';

const miss = (value, published) => Math.abs(value / published - 1);

test.each([
  [0, 1.225, 1.4607e-5, 340.29],
  [1000, 1.1117, 1.5813e-5, 336.43],
  [5000, 0.73643, 2.211e-5, 320.55],
  [11_000, 0.3648, 3.8988e-5, 295.15],
  [20_000, 0.08891, 1.5989e-4, 295.07],
  [30_000, 0.01841, 8.0134e-4, 301.71],
])(
  'air at %d m is as in the tables of the 1976 standard atmosphere',
  (altitude, density, viscosity, sound) => {
    const air = standardAtmosphere(altitude);
    expect(miss(air.density, density)).toBeLessThan(1e-4);
    expect(miss(air.kinematicViscosity, viscosity)).toBeLessThan(1e-4);
    expect(miss(air.speedOfSound, sound)).toBeLessThan(1e-4);
  },
);

test.each([
  [10, 0, 999.7, 1.3063e-6, 1228.2],
  [20, 0, 998.21, 1.0034e-6, 2339.3],
  [30, 0, 995.65, 8.0071e-7, 4247],
  [10, SEA_SALINITY, 1027, 1.3604e-6, 1203],
  [15, SEA_SALINITY, 1026.02, 1.1892e-6, 1670.9],
  [30, SEA_SALINITY, 1021.77, 8.4253e-7, 4160],
])(
  'water at %d °C and salinity %d is as in ITTC 7.5-02-01-03',
  (celsius, salinity, density, viscosity, vapour) => {
    const fluid = water(celsius, salinity);
    expect(miss(fluid.density, density)).toBeLessThan(5e-4);
    expect(miss(fluid.kinematicViscosity, viscosity)).toBeLessThan(2e-3);
    expect(miss(fluid.vapourPressure, vapour)).toBeLessThan(1e-3);
  },
);

test('a light aircraft and a hydrofoil come out as by hand', () => {
  expect(pointOfDuty({ medium: 'air', altitude: 0, chord: 1.5, speed: 60, loading: 70 })).toEqual({
    re: 6.16e6,
    reScaling: 'fixed',
    mach: 0.176,
    cl: 0.311,
  });
  expect(pointOfDuty({ medium: 'sea-water', temperature: 15, depth: 1, chord: 0.1, speed: 20 })).toEqual({
    re: 1.68e6,
    reScaling: 'fixed',
    mach: 0,
    cpMin: { min: -0.535 },
  });
});

test('each end of a range of speeds has the CL and Re of that speed alone', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  await fc.assert(
    fc.property(between(0, 9000), between(8, 30), between(1.1, 3), (altitude, speed, ratio) => {
      const wing = { medium: 'air', altitude, chord: 0.3, loading: 5 } as const;
      const range = pointOfDuty({ ...wing, speed: speed * ratio, secondSpeed: speed });
      const ends = [speed * ratio, speed].map((each) => pointOfDuty({ ...wing, speed: each }));
      expect(range.cl).toEqual({ from: ends[0].cl, to: ends[1].cl });
      for (const { cl, re } of ends) expect(miss(reynoldsAt(range, cl), re)).toBeLessThan(0.013);
    }),
    { seed: 1 },
  );
});
