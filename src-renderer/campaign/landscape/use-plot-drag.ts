import { type SVGProps, useRef } from 'react';
import type { Point } from '../../../src-shared/airfoil/section.ts';
import type { Frame } from '../../../src-shared/figure/frame.ts';

/** Given how far the pointer has come, in the axes' units. */
type OnDrag = (by: Point) => void;

/** In pixels. A press that moves less is a click. */
const SLOP = 3;

/** Makes shapes on a plot draggable. A drag keeps the `onDrag` that it began with, and so all that it saw then. */
export function usePlotDrag({ x, y }: Frame): (onDrag: OnDrag) => SVGProps<SVGRectElement> {
  const start = useRef<{ onDrag: OnDrag; left: number; top: number; moved: boolean } | null>(null);
  return (onDrag) => ({
    onPointerDown({ currentTarget, pointerId, clientX, clientY }) {
      currentTarget.setPointerCapture(pointerId);
      start.current = { onDrag, left: clientX, top: clientY, moved: false };
    },
    onPointerMove({ currentTarget, pointerId, clientX, clientY }) {
      const from = start.current;
      if (!from || !currentTarget.hasPointerCapture(pointerId)) return;
      from.moved ||= Math.hypot(clientX - from.left, clientY - from.top) > SLOP;
      if (from.moved)
        from.onDrag([x.invert(clientX) - x.invert(from.left), y.invert(clientY) - y.invert(from.top)]);
    },
    onClick(event) {
      // The end of a drag is no click on the design beneath.
      if (start.current?.moved) event.stopPropagation();
    },
  });
}
