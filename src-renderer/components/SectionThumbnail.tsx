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
  /** A section to set it against, drawn beneath as a shadow. Heights are then stretched, to show the difference. */
  over?: Section;
}

/** A small outline. It is decoration: the text beside it says what it is. */
export function SectionThumbnail({
  section,
  width,
  color = 'var(--fw-best)',
  over,
}: SectionThumbnailProps): JSX.Element {
  return (
    <svg
      viewBox={over ? '-1 -25 102 42' : '-1 -17 102 30'}
      width={width}
      display="block"
      overflow="visible"
      aria-hidden="true"
    >
      <g transform={over && 'scale(1 2)'}>
        {over && <path d={`${outlinePath(over)}Z`} fill="var(--fw-dimmed)" fillOpacity={0.3} />}
        <path
          d={section ? `${outlinePath(section)}Z` : 'M0 0H100'}
          stroke={section ? color : 'var(--fw-border)'}
          strokeWidth={1.25}
          strokeLinejoin="round"
          vectorEffect="non-scaling-stroke"
          fill={color}
          fillOpacity={over ? 0 : 0.1}
        />
      </g>
    </svg>
  );
}
