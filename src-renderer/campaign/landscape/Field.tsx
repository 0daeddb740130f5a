import { extent, quantile } from 'd3-array';
import { clamp, isNotNil, range } from 'es-toolkit';
import { type JSX, memo } from 'react';
import { formatNumber } from '../../../src-shared/format.ts';
import classes from './Landscape.module.css';

/** Values over a slice, a row for each `y`, and how they are shaded. */
export interface Field {
  x: number[];
  y: number[];
  values: (number | null)[][];
  /** The values of the palest and the strongest shade. */
  span: [number, number];
  colour: string;
}

const SHADES = 20;
/** The worst cells share one shade, so that a few hopeless corners do not wash out the rest. */
const FLATTENED_SHARE = 0.15;

export function spanOf(values: Field['values'], strongest: 1 | -1): Field['span'] {
  const known = values.flat().filter(isNotNil);
  const [low = 0, high = 0] = extent(known);
  const palest = quantile(known, strongest > 0 ? FLATTENED_SHARE : 1 - FLATTENED_SHARE) ?? 0;
  return [palest, strongest > 0 ? high : low];
}

function shade(colour: string, strength: number): string {
  return `color-mix(in oklab, ${colour} ${5 + 67 * strength}%, var(--fw-surface))`;
}

/** Cells reach half way to their neighbours. */
function cellEdges(ticks: number[], [from, to]: number[]): number[] {
  const between = ticks.slice(1).map((tick, index) => (tick + ticks[index]) / 2);
  return [from, ...between, to].map((edge) => (edge - from) / (to - from));
}

interface CellsProps {
  field: Field;
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The field on the unit square, as one path for each shade. */
export const Cells = memo(function Cells({ field, left, right, bottom, top }: CellsProps): JSX.Element[] {
  const [columns, rows] = [cellEdges(field.x, [left, right]), cellEdges(field.y, [bottom, top])];
  const [palest, strongest] = field.span;
  const paths = range(SHADES).map(() => '');
  for (const [row, values] of field.values.entries()) {
    for (const [column, value] of values.entries()) {
      if (value === null) continue;
      const level = clamp(Math.floor((SHADES * (value - palest)) / (strongest - palest)) || 0, 0, SHADES - 1);
      paths[level] +=
        `M${columns[column]} ${1 - rows[row]}H${columns[column + 1]}V${1 - rows[row + 1]}H${columns[column]}z`;
    }
  }
  return range(SHADES).map((level) => (
    <path
      key={level}
      d={paths[level]}
      fill={shade(field.colour, level / (SHADES - 1))}
      shapeRendering="crispEdges"
    />
  ));
});

export function ColourKey({ field: { span, colour } }: { field: Field }): JSX.Element {
  const [palest, strongest] = span;
  return (
    <div className={classes.key}>
      {strongest >= palest ? '≤' : '≥'} {formatNumber(palest, 3)}
      <i
        style={{ background: `linear-gradient(90deg in oklab, ${shade(colour, 0)}, ${shade(colour, 1)})` }}
      />
      {formatNumber(strongest, 3)}
    </div>
  );
}
