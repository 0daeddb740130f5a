import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { type Point, type Section, STATIONS } from '../../src-shared/airfoil/section.ts';
import type { Outline } from '../../src-shared/figure/section.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import { extentOf } from '../../src-shared/problem/fault.ts';
import { gridOf } from '../../src-shared/problem/grid.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** The shapes at each end of the camber and thickness that the search can reach. */
function extremes({ shape }: Problem, space: DesignSpace): Design[] {
  const names = ['camber', 'thickness', ...Object.keys(FAMILIES[shape.family].quantities(shape))];
  const axes = space.designerAxes.filter(({ name }) => names.includes(name));
  return gridOf(axes, ({ min, max }) => [min, max]).map((corner) => space.moveTo(space.home, corner));
}

/** The outline that just holds all of these shapes. */
function envelope(space: DesignSpace, designs: Design[]): Section {
  const shapes = designs.map((design) => space.surfaces(design));
  const side = (surface: 'upper' | 'lower', outermost: typeof Math.max): Point[] =>
    Array.from(STATIONS, (x, station) => [x, outermost(...shapes.map((shape) => shape[surface][station]))]);
  return [...side('upper', Math.max).reverse(), ...side('lower', Math.min)];
}

function flapOutlines({ shape: { flap }, points }: Problem, space: DesignSpace): Outline[] {
  if (!flap) return [];
  const ends = points.flatMap((point) => extentOf(point.flap ?? 0));
  const angles = [Math.min(...ends.map(({ min }) => min)), Math.max(...ends.map(({ max }) => max))];
  return [...new Set(angles)]
    .filter((angle) => angle !== 0)
    .map((angle) => ({
      name: 'Flap travel',
      section: deflectFlap(space.section(space.home), { hinge: flap.hinge, angle }),
      color: 'predicted',
      faint: true,
    }));
}

/** With no freedom given, a free form may go anywhere that a usual section does, which is no news to show. */
export function isBounded({ shape }: Problem): boolean {
  return !FAMILIES[shape.family].freeForm || ('freedom' in shape && shape.freedom !== undefined);
}

function boundsOutline(problem: Problem, space: DesignSpace): Outline[] {
  if (!isBounded(problem)) return [];
  const section = envelope(space, extremes(problem, space));
  return [{ name: 'Bounds', section, color: 'region', faint: true, filled: true }];
}

export function previewOutlines(problem: Problem, space: DesignSpace, homeName: string): Outline[] {
  const { baseline, home } = space;
  const central: Outline = {
    name: homeName,
    section: space.section(home),
    color: 'latest',
    filled: true,
    camberLine: true,
  };
  const reference: Outline[] = baseline
    ? [
        {
          name: `Baseline: ${baseline.name}`,
          section: baseline.section,
          color: 'baseline',
          dashed: true,
        },
      ]
    : [];
  return [...boundsOutline(problem, space), ...flapOutlines(problem, space), central, ...reference];
}
