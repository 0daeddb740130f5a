import { useElementSize } from '@mantine/hooks';
import { least } from 'd3-array';
import { clamp } from 'es-toolkit';
import { type JSX, type KeyboardEvent, type PointerEvent, useState } from 'react';
import { valueAlong } from '../../../src-shared/airfoil/along-surface.ts';
import { type Point, SIDES, type Side } from '../../../src-shared/airfoil/section.ts';
import { type Figure, framed, type Span } from '../../../src-shared/figure/figure.ts';
import { frameOf } from '../../../src-shared/figure/frame.ts';
import { formatOfChord } from '../../../src-shared/format.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { type CurveTarget, DRAGGABLE } from '../../../src-shared/problem/drag.ts';
import { Chart } from '../../chart/Chart.tsx';
import classes from './Explore.module.css';

/** In pixels. */
const GRAB_RADIUS = 16;
/** Of the chord. */
const ALONG = 0.02;
const WITH_SHIFT = 5;
const KEYS: Record<string, [along: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface Draggable {
  /** Such as "surface", for "upper surface". */
  noun: string;
  curves: Record<Side, Point[]>;
  /** What the up arrow adds to a value. */
  step: number;
  format(value: number): string;
  onDrag(target: CurveTarget): void;
}

/** `offset` is from the pointer to the curve, so that a grab moves nothing. The axis holds still meanwhile. */
interface Grab {
  side: Side;
  offset: number;
  span: Span;
}

/** A chart whose curve along each surface has a handle, for the pointer and for the arrow keys. */
export function DragChart({ figure, drag }: { figure: Figure; drag: Draggable }): JSX.Element {
  const { noun, curves, step, format, onDrag } = drag;
  const { ref, width, height } = useElementSize();
  const [places, setPlaces] = useState({ upper: 0.5, lower: 0.5 });
  const [near, setNear] = useState<Side | null>(null);
  const [grab, setGrab] = useState<Grab | null>(null);
  const whole = framed(grab ? { ...figure, y: { ...figure.y, span: grab.span } } : figure);
  const { left, top, x, y } = frameOf(whole, { width, height });
  const valueOn = (side: Side, place = places[side]): number => valueAlong(curves[side], place);
  const onChord = (place: number): number => tidy(clamp(place, DRAGGABLE.from, DRAGGABLE.to), 3);

  function pixelsOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const box = currentTarget.getBoundingClientRect();
    return [clientX - box.left - left, clientY - box.top - top];
  }

  /** Brings the nearest curve's handle under the pointer. */
  function hover([across, down]: Point): Grab | null {
    const place = onChord(x.invert(across));
    const distanceTo = (side: Side): number => Math.hypot(x(place) - across, y(valueOn(side, place)) - down);
    const side = least(
      SIDES.filter((each) => distanceTo(each) < GRAB_RADIUS),
      distanceTo,
    );
    setNear(side ?? null);
    if (!side) return null;
    setPlaces({ ...places, [side]: place });
    return { side, offset: valueOn(side, place) - y.invert(down), span: whole.y.span };
  }

  function press(event: PointerEvent): void {
    const grabbed = event.button === 0 ? hover(pixelsOf(event)) : null;
    if (grabbed) event.currentTarget.setPointerCapture(event.pointerId);
    setGrab(grabbed);
  }

  function follow(event: PointerEvent): void {
    const [across, down] = pixelsOf(event);
    if (!grab) return void hover([across, down]);
    onDrag({
      side: grab.side,
      x: places[grab.side],
      value: y.invert(clamp(down, -height, 2 * height)) + grab.offset,
    });
  }

  function type(event: KeyboardEvent, side: Side): void {
    if (!Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    const [along, up] = KEYS[event.key].map((way) => way * (event.shiftKey ? WITH_SHIFT : 1));
    if (up) onDrag({ side, x: places[side], value: valueOn(side) + up * step });
    else setPlaces({ ...places, [side]: onChord(places[side] + along * ALONG) });
  }

  return (
    <div
      ref={ref}
      className={classes.dragged}
      data-near={near ?? undefined}
      onPointerDown={press}
      onPointerMove={follow}
      onPointerLeave={() => setNear(null)}
      onLostPointerCapture={() => setGrab(null)}
    >
      <Chart figure={whole} />
      {width > 0 &&
        SIDES.map((side) => {
          const reading = `${format(valueOn(side))} at ${formatOfChord(places[side], 0)}`;
          return (
            <div
              key={side}
              role="slider"
              tabIndex={0}
              className={classes.handle}
              style={{ left: left + x(places[side]), top: top + clamp(y(valueOn(side)), 0, height) }}
              aria-label={`Drag the ${side} ${noun}`}
              aria-description="Up and down move it. Left and right choose the place along the chord."
              aria-orientation="vertical"
              aria-valuenow={valueOn(side)}
              aria-valuemin={Math.min(...whole.y.span)}
              aria-valuemax={Math.max(...whole.y.span)}
              aria-valuetext={reading}
              data-active={side === near || undefined}
              data-aft={places[side] > 0.6 || undefined}
              onKeyDown={(event) => type(event, side)}
            >
              <span>{reading}</span>
            </div>
          );
        })}
    </div>
  );
}
