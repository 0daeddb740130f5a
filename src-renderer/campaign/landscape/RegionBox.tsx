import { clamp } from 'es-toolkit';
import { type JSX, type PointerEvent, useId, useRef } from 'react';
import type { Frame } from '../../../src-shared/figure/frame.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { boundsOn, gapsIn, rounded, withBounds, withEnds } from '../review/bounds.ts';
import classes from './Landscape.module.css';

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

function visibleBounds(region: Region, axis: Axis): [number, number] {
  const { min, max } = boundsOn(region, axis);
  return [clamp(Math.min(min, max), axis.min, axis.max), clamp(Math.max(min, max), axis.min, axis.max)];
}

function dragged(region: Region, axis: Axis, grip: Grip, by: number): Region {
  const [min, max] = visibleBounds(region, axis);
  const shift = {
    none: 0,
    min: clamp(by, axis.min - min, max - min),
    max: clamp(by, min - max, axis.max - max),
    both: clamp(by, axis.min - min, axis.max - max),
  }[grip];
  if (Math.abs(shift) < (axis.step ?? (axis.max - axis.min) / 100) / 2) return region;
  const moved = (end: number): number => rounded(axis, end + shift);
  const [from, to] = [grip === 'max' ? min : moved(min), grip === 'min' ? max : moved(max)];
  return withBounds(region, axis, withEnds(axis, boundsOn(region, axis), from, to));
}

/** In pixels. A stepped axis's box takes in the whole of its end cells. */
function edgesOf(region: Region, axis: Axis, scale: Frame['x']): Edges {
  const [min, max] = visibleBounds(region, axis);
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

interface RegionBoxProps {
  region: Region;
  axes: [Axis, Axis];
  frame: Frame;
  /** Absent when the region cannot be edited. */
  onChange?: (region: Region) => void;
}

export function RegionBox({ region, axes, frame, onChange }: RegionBoxProps): JSX.Element {
  const hatch = useId();
  const start = useRef<{ region: Region; clientX: number; clientY: number; moved: boolean } | null>(null);
  const [across, up] = [edgesOf(region, axes[0], frame.x), edgesOf(region, axes[1], frame.y)];

  const gaps = [
    ...gapEdges(region, axes[0], frame.x).map((gap) => rectangle('both', 'both', gap, up)),
    ...gapEdges(region, axes[1], frame.y).map((gap) => rectangle('both', 'both', across, gap)),
  ];

  function rectangle(gripX: Grip, gripY: Grip, xs = across, ys = up): React.SVGProps<SVGRectElement> {
    const [[x, width], [y, height]] = [reachOf(xs, gripX), reachOf(ys, gripY)];
    return { x, y, width, height };
  }

  function dragging(gripX: Grip, gripY: Grip): React.SVGProps<SVGRectElement> {
    return {
      onPointerDown({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
        currentTarget.setPointerCapture(pointerId);
        start.current = { region, clientX, clientY, moved: false };
      },
      onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
        const from = start.current;
        if (!from || !currentTarget.hasPointerCapture(pointerId)) return;
        const byX = frame.x.invert(clientX) - frame.x.invert(from.clientX);
        const byY = frame.y.invert(clientY) - frame.y.invert(from.clientY);
        const next = dragged(dragged(from.region, axes[0], gripX, byX), axes[1], gripY, byY);
        from.moved ||= next !== from.region;
        if (from.moved) onChange?.(next);
      },
      onClick(event) {
        // The end of a drag is no click on the design beneath.
        if (start.current?.moved) event.stopPropagation();
      },
    };
  }

  return (
    <g>
      <pattern id={hatch} width={7} height={7} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path className={classes.hatch} d="M1 0v7" />
      </pattern>
      {gaps.map((gap, place) => (
        <rect key={place} fill={`url(#${hatch})`} {...gap} />
      ))}
      <rect className={classes.boxHalo} {...rectangle('both', 'both')} />
      <rect className={classes.box} {...rectangle('both', 'both')} />
      {onChange && (
        <g className={classes.grips}>
          <rect
            cursor="move"
            data-grip="both both"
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
