import { expect, test } from 'vitest';
import { PALETTES, TONES } from '../../src-shared/palette.ts';

type Triple = number[];

/** Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
const VISIONS: Record<string, Triple[]> = {
  usual: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
  ],
  deuteranopia: [
    [0.367, 0.861, -0.228],
    [0.28, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
  ],
  tritanopia: [
    [1.256, -0.077, -0.179],
    [-0.078, 0.931, 0.148],
    [0.005, 0.691, 0.304],
  ],
};
/** Relative to the white point. */
const TO_XYZ = [
  [0.4339, 0.3762, 0.1899],
  [0.213, 0.715, 0.072],
  [0.018, 0.109, 0.873],
];

const times = (matrix: Triple[], [r, g, b]: Triple) =>
  matrix.map((row) => Math.max(row[0] * r + row[1] * g + row[2] * b, 0));

function linear(colour: string): Triple {
  return [1, 3, 5]
    .map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
}

function lab(colour: string, vision: Triple[]): Triple {
  const [x, y, z] = times(TO_XYZ, times(vision, linear(colour))).map(Math.cbrt);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

function contrast(...colours: string[]): number {
  const luminances = colours.map((colour) => times(TO_XYZ, linear(colour))[1] + 0.05);
  return Math.max(...luminances) / Math.min(...luminances);
}

test.each(Object.entries(PALETTES))(
  'in %s, everyone can tell the baseline from a design',
  (_name, palette) => {
    for (const [name, vision] of Object.entries(VISIONS)) {
      const baseline = lab(palette.baseline, vision);
      for (const tone of ['best', 'latest'] as const) {
        const difference = Math.hypot(
          ...lab(palette[tone], vision).map((value, axis) => value - baseline[axis]),
        );
        expect(difference, `${tone}, with ${name}`).toBeGreaterThan(45);
      }
    }
    expect(contrast(palette.best, palette.baseline), 'in grey').toBeGreaterThan(1.6);
  },
);

test.each(Object.entries(PALETTES))('in %s, lines and text stand out from a panel', (_name, palette) => {
  expect(contrast(palette.baseline, palette.surface)).toBeGreaterThan(3);
  for (const tone of TONES.filter((tone) => tone !== 'baseline'))
    expect(contrast(palette[tone], palette.surface), tone).toBeGreaterThan(4.5);
});
