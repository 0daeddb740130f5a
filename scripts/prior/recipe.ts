import { range } from 'd3-array';
import type { Section } from '../../src-shared/airfoil/section.ts';
import type { Random } from '../../src-shared/random.ts';
import type { Schedule } from './fit.ts';
import { BOLD, type Latitude, MODEST } from './latitude.ts';
import { drawSection, drawStart, drawVariedSection } from './shapes.ts';

export interface SampleSet {
  draw(random: Random): Section;
  /** The least and the greatest step of a sweep, in degrees. */
  steps: [number, number];
  /** Each shape is optimized on this stage's weights before it is solved. */
  search?: { on: string; latitude: Latitude };
}

/** A spell of training, which goes on from the stage before. */
export interface Stage {
  name: string;
  /** By set: the ranges of its samples' numbers, each up to but not including its end. */
  samples: Record<string, [from: number, to: number][]>;
  schedule: Schedule;
}

export interface Recipe {
  sets: Record<string, SampleSet>;
  stages: Stage[];
}

export function sampleNames(set: string, ranges: Stage['samples'][string]): string[] {
  return ranges.flatMap(([from, to]) => range(from, to).map((index) => `${set}/${index}`));
}

const DRAWN: Stage['samples'] = {
  drawn: [
    [0, 1255],
    [100_000, 101_085],
  ],
  varied: [
    [0, 1867],
    [100_000, 101_382],
  ],
};

/** What made the bundled weights. */
export const RECIPE: Recipe = {
  sets: {
    drawn: { draw: drawSection, steps: [1, 1.5] },
    varied: { draw: drawVariedSection, steps: [1.3, 2] },
    optimized: { draw: drawVariedSection, steps: [1.1, 1.7], search: { on: 'first', latitude: MODEST } },
    refined: { draw: drawStart, steps: [1.1, 1.7], search: { on: 'second', latitude: BOLD } },
  },
  stages: [
    {
      name: 'first',
      samples: {
        ...DRAWN,
        varied: [
          [0, 950],
          [100_000, 100_950],
        ],
      },
      schedule: { steps: 4000, batch: 256, rate: 0.013, decay: 0.05 },
    },
    {
      name: 'second',
      samples: { ...DRAWN, optimized: [[0, 1690]] },
      schedule: { steps: 7000, batch: 512, rate: 0.01, decay: 0.05 },
    },
    {
      name: 'third',
      samples: { ...DRAWN, optimized: [[0, 1690]], refined: [[0, 800]] },
      schedule: { steps: 6000, batch: 512, rate: 0.008, decay: 0.008 },
    },
    {
      name: 'last',
      samples: { ...DRAWN, optimized: [[0, 1690]], refined: [[0, 2960]] },
      schedule: { steps: 6500, batch: 1024, rate: 0.0035, decay: 0.03 },
    },
  ],
};
