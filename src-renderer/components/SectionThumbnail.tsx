import { line } from 'd3-shape';
import type { JSX } from 'react';
import type { Point, Section } from '../../src-shared/airfoil/section.ts';

const outlinePath = line<Point>(
  ([x]) => 100 * x,
  ([, y]) => -100 * y,
).digits(2);

interface SectionThumbnailProps {
  /** Null draws a bare chord line. */
  section: Section | null;
  width: number | string;
  color?: string;
}

/** A small outline at true aspect. It is decoration: the text beside it says what it is. */
export function SectionThumbnail({
  section,
  width,
  color = 'var(--fw-best)',
}: SectionThumbnailProps): JSX.Element {
  return (
    <svg viewBox="-1 -17 102 30" width={width} display="block" overflow="visible" aria-hidden="true">
      <path
        d={section ? `${outlinePath(section)}Z` : 'M0 0H100'}
        stroke={section ? color : 'var(--fw-border)'}
        strokeWidth={1.25}
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
        fill={color}
        fillOpacity={0.1}
      />
    </svg>
  );
}
