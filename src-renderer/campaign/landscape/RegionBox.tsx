import { clamp } from 'es-toolkit';
import { type JSX, useId } from 'react';
import type { Span } from '../../../src-shared/figure/figure.ts';
import type { Frame } from '../../../src-shared/figure/frame.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { boundsOn, gapsIn, rounded, withBounds, withEnds } from '../review/bounds.ts';
import classes from './Landscape.module.css';
import { usePlotDrag } from './use-plot-drag.ts';
import type { View } from './view.ts';

/** Which bounds of an axis a drag moves. */
type Grip = 'min' | 'max' | 'both' | 'none';

type Edges = Record<'min' | 'max', number>;

const GRIPS: [Grip, Grip, cursor: string][] = [
  ['min', 'none', 'ew-resize'],
  ['max', 'none', 'ew-resize'],
  ['none', 'min', 'ns-resize'],
  ['none', 'max', 'ns-resize'],
  ['min', 'min', 'nesw-resize'],
  ['max', 'max', 'nesw-resize'],
  ['min', 'max', 'nwse-resize'],
  ['max', 'min', 'nwse-resize'],
];
const REACH = 6;
/** In pixels, so that an edge on the side of the view is drawn whole. */
const OVERHANG = 2;

function boundsWithin(region: Region, axis: Axis, span: Span = [axis.min, axis.max]): Span {
  const { min, max } = boundsOn(region, axis);
  return [clamp(Math.min(min, max), ...span), clamp(Math.max(min, max), ...span)];
}

/** An edge that lies out of view is gripped at the side of the view. */
function dragged(region: Region, axis: Axis, view: Span, grip: Grip, by: number): Region {
  const [min, max] = boundsWithin(region, axis);
  const [low, high] = boundsWithin(region, axis, view);
  if (grip === 'none' || Math.abs(by) < (axis.step ?? (view[1] - view[0]) / 100) / 2) return region;
  const shift = clamp(by, axis.min - min, axis.max - max);
  const ends = {
    min: [clamp(low + by, axis.min, max), max],
    max: [min, clamp(high + by, min, axis.max)],
    both: [min + shift, max + shift],
  }[grip];
  const [from, to] = ends.map((end) => (end === min || end === max ? end : rounded(axis, end, view)));
  if (from === min && to === max) return region;
  return withBounds(region, axis, withEnds(axis, boundsOn(region, axis), from, to));
}

/** In pixels. A stepped axis's box takes in the whole of its end cells. */
function edgesOf(region: Region, axis: Axis, scale: Frame['x'], view?: Span): Edges {
  const [min, max] = boundsWithin(region, axis, view);
  const half = (axis.step ?? 0) / 2;
  return { min: scale(min - half), max: scale(max + half) };
}

/** The cells of the levels that are left out, in pixels. */
function gapEdges(region: Region, axis: Axis, scale: Frame['x']): Edges[] {
  const half = (axis.step ?? 0) / 2;
  return gapsIn(axis, boundsOn(region, axis)).map((level) => ({
    min: scale(level - half),
    max: scale(level + half),
  }));
}

function reachOf(edges: Edges, grip: Grip): [start: number, length: number] {
  if (grip === 'min' || grip === 'max') return [edges[grip] - REACH, 2 * REACH];
  return [Math.min(edges.min, edges.max), Math.abs(edges.max - edges.min)];
}

export interface RegionBoxProps {
  region: Region;
  axes: [Axis, Axis];
  view: View;
  frame: Frame;
  /** Absent when the region cannot be edited. */
  onChange?: (region: Region) => void;
}

export function RegionBox({ region, axes, view, frame, onChange }: RegionBoxProps): JSX.Element {
  const hatch = useId();
  const drag = usePlotDrag(frame);
  const scales = [frame.x, frame.y];
  const [across, up] = axes.map((axis, side) => edgesOf(region, axis, scales[side], view[side]));
  const outline = rectangle('both', 'both', ...axes.map((axis, side) => edgesOf(region, axis, scales[side])));
  const bounds = axes.map((axis) => boundsWithin(region, axis));
  const isInView = bounds.every(([min, max], side) => min <= view[side][1] && max >= view[side][0]);
  // Then a drag within it pans the view.
  const fillsView = bounds.every(([min, max], side) => min <= view[side][0] && max >= view[side][1]);
  const [wide, high] = [frame.width + 2 * OVERHANG, frame.height + 2 * OVERHANG];

  const gaps = [
    ...gapEdges(region, axes[0], frame.x).map((gap) => rectangle('both', 'both', gap, up)),
    ...gapEdges(region, axes[1], frame.y).map((gap) => rectangle('both', 'both', across, gap)),
  ];

  function rectangle(gripX: Grip, gripY: Grip, xs = across, ys = up): React.SVGProps<SVGRectElement> {
    const [[x, width], [y, height]] = [reachOf(xs, gripX), reachOf(ys, gripY)];
    return { x, y, width, height };
  }

  function dragging(gripX: Grip, gripY: Grip): React.SVGProps<SVGRectElement> {
    return drag(([byX, byY]) =>
      onChange?.(dragged(dragged(region, axes[0], view[0], gripX, byX), axes[1], view[1], gripY, byY)),
    );
  }

  return (
    <g>
      <pattern id={hatch} width={7} height={7} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path className={classes.hatch} d="M1 0v7" />
      </pattern>
      {gaps.map((gap, place) => (
        <rect key={place} fill={`url(#${hatch})`} {...gap} />
      ))}
      <svg
        x={-OVERHANG}
        y={-OVERHANG}
        width={wide}
        height={high}
        viewBox={`${-OVERHANG} ${-OVERHANG} ${wide} ${high}`}
        aria-hidden
      >
        <rect className={classes.boxHalo} {...outline} />
        <rect className={classes.box} {...outline} />
      </svg>
      {onChange && isInView && (
        <g className={classes.grips}>
          <rect
            cursor="move"
            data-grip="both both"
            data-idle={fillsView || undefined}
            {...rectangle('both', 'both')}
            {...dragging('both', 'both')}
          />
          {GRIPS.map(([gripX, gripY, cursor]) => (
            <rect
              key={gripX + gripY}
              cursor={cursor}
              data-grip={`${gripX} ${gripY}`}
              {...rectangle(gripX, gripY)}
              {...dragging(gripX, gripY)}
            />
          ))}
          {[across.min, across.max].flatMap((x, column) =>
            [up.min, up.max].map((y, row) => (
              <path
                key={String([column, row])}
                className={classes.handle}
                d={`M${x - 3.5} ${y - 3.5}h7v7h-7z`}
              />
            )),
          )}
        </g>
      )}
    </g>
  );
}
