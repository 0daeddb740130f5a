import { contourOf } from './contour.ts';
import type { Section } from './section.ts';

/** Pure cosine spacing puts end points so close that rounding them in a file shows as curvature. */
const EVEN_SHARE = 0.1;

function bunchedAtEnds(fraction: number): number {
  return EVEN_SHARE * fraction + ((1 - EVEN_SHARE) * (1 - Math.cos(Math.PI * fraction))) / 2;
}

/** The same outline in `count` points, bunched at both edges. Nothing is moved, turned or scaled. */
export function resample(section: Section, count: number): Section {
  const { at, nose, length } = contourOf(section);
  const noseIndex = Math.floor(count / 2);
  return Array.from({ length: count }, (_, index) => {
    if (index === count - 1) return section[section.length - 1];
    if (index <= noseIndex) return at(nose * bunchedAtEnds(index / noseIndex));
    return at(nose + (length - nose) * bunchedAtEnds((index - noseIndex) / (count - 1 - noseIndex)));
  });
}
