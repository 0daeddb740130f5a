import { Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { extent } from 'd3-array';
import type { JSX } from 'react';
import type { Section } from '../../src-shared/airfoil/section.ts';
import { camberLineOf, surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { outlinePath } from './outline-path.ts';
import classes from './SectionDrawing.module.css';

export interface Outline {
  /** Its name in the legend. Outlines that share a name share an entry. */
  name: string;
  section: Section;
  /** Any CSS colour, such as `var(--fw-best)`. */
  color: string;
  /** For a shape that is not solved yet, or that is only a reference. */
  dashed?: boolean;
  /** A hairline, for bounds and other background. */
  faint?: boolean;
  filled?: boolean;
  camberLine?: boolean;
}

interface SectionDrawingProps {
  label: string;
  /** Later ones are drawn on top. */
  outlines: Outline[];
  /** By default the drawing fills its parent, which then needs a height. */
  height?: number | string;
}

const MARGIN = { side: 14, top: 6, bottom: 22 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** Ordinary sections fit these heights, so the chord line holds still from one design to the next. */
const USUAL_HEIGHTS = [-0.07, 0.13];

function strokeOf({ color, dashed, faint }: Outline): React.SVGAttributes<SVGElement> {
  return {
    stroke: color,
    strokeWidth: faint ? 1 : 1.6,
    strokeOpacity: faint ? 0.55 : 1,
    strokeDasharray: dashed ? '5 3' : undefined,
  };
}

function Shapes({
  outlines,
  width,
  height,
}: {
  outlines: Outline[];
  width: number;
  height: number;
}): JSX.Element {
  const heights = outlines.flatMap(({ section }) => section.map(([, y]) => y));
  const [lowest = 0, highest = 0] = extent([...USUAL_HEIGHTS, ...heights]);
  const room = Math.max(height - MARGIN.top - MARGIN.bottom, 1);
  const chord = Math.max(Math.min(width - 2 * MARGIN.side, room / (highest - lowest)), 1);
  const chordLine = MARGIN.top + room / 2 + (chord * (highest + lowest)) / 2;
  const floor = MARGIN.top + room - chordLine;
  return (
    <g transform={`translate(${(width - chord) / 2} ${chordLine})`}>
      <line className={classes.grid} x2={chord} />
      {TICKS.map((tick) => (
        <g key={tick} transform={`translate(${tick * chord})`}>
          <line className={classes.grid} y1={floor - room} y2={floor} />
          <text className={classes.tick} y={floor + 15} dx={tick === 1 ? -6 : 0}>
            {tick === 1 ? '1 x/c' : tick}
          </text>
        </g>
      ))}
      {outlines.map((outline, order) => (
        <g key={order} {...strokeOf(outline)}>
          <path
            d={`${outlinePath(outline.section, chord)}Z`}
            fill={outline.filled ? outline.color : 'none'}
            fillOpacity={0.09}
          />
          {outline.camberLine && (
            <path
              d={outlinePath(camberLineOf(surfacesOf(outline.section)), chord)}
              strokeWidth={0.8}
              strokeDasharray="8 3 1 3"
            />
          )}
        </g>
      ))}
    </g>
  );
}

/** Sections at true aspect, with a legend. */
export function SectionDrawing({ label, outlines, height = '100%' }: SectionDrawingProps): JSX.Element {
  const canvas = useElementSize();
  const entries = [...new Map(outlines.map((outline) => [outline.name, outline])).values()].reverse();
  return (
    <figure className={classes.drawing} style={{ height }}>
      <div ref={canvas.ref} className={classes.canvas}>
        <svg role="img" aria-label={label}>
          {canvas.width > 0 && <Shapes outlines={outlines} width={canvas.width} height={canvas.height} />}
        </svg>
      </div>
      <figcaption className={classes.legend}>
        {entries.map((outline) => (
          <span key={outline.name} className={classes.entry}>
            <svg width={18} height={4} aria-hidden="true">
              <path d="M0 2H18" {...strokeOf(outline)} />
            </svg>
            <Text span inherit truncate>
              {outline.name}
            </Text>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
