import { useElementSize } from '@mantine/hooks';
import { least } from 'd3-array';
import { type JSX, type MouseEvent, memo, type ReactNode, useMemo } from 'react';
import type { Point } from '../../src-shared/airfoil/section.ts';
import { type Figure, framed } from '../../src-shared/figure/figure.ts';
import { type Frame, frameOf } from '../../src-shared/figure/frame.ts';
import { layersOf } from '../../src-shared/figure/svg.ts';
import classes from './Chart.module.css';

export interface FigureProps {
  figure: Figure;
  /** Given the id of the mark that was clicked. */
  onPick?: (id: number | null) => void;
}

interface ChartProps extends FigureProps {
  /** Given the values under the pointer. */
  onPoint?: (values: Point | null) => void;
  /** Drawn over the field and under the series. */
  children?: (frame: Frame) => ReactNode;
}

const PICK_RADIUS = 12;

/** The renderer's template escapes all outside text. Only a layer that changed is parsed again. */
const Layer = memo(({ markup }: { markup: string }) => <g dangerouslySetInnerHTML={{ __html: markup }} />);

function pickedAt({ series }: Figure, [left, top]: Point, { x, y }: Frame): number | null {
  const marks = series.flatMap(({ ids = [], points }) =>
    ids.map((id, place) => ({
      id,
      distance: Math.hypot(x(points[place][0]) - left, y(points[place][1]) - top),
    })),
  );
  const nearest = least(marks, ({ distance }) => distance);
  return nearest && nearest.distance < PICK_RADIUS ? nearest.id : null;
}

/** A figure as light SVG that fills its parent, for live panels: Plotly takes too long to redraw at each replay step. */
export function Chart({ figure, onPick, onPoint, children }: ChartProps): JSX.Element {
  const { ref, width, height } = useElementSize();
  const { whole, frame, layers } = useMemo(() => {
    const whole = framed(figure);
    const frame = frameOf(whole, { width, height });
    return { whole, frame, layers: width > 0 && layersOf(whole, frame, width) };
  }, [figure, width, height]);
  const placeOf = ({ currentTarget, clientX, clientY }: MouseEvent): Point => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left - frame.left, clientY - top - frame.top];
  };
  const valuesAt = ([left, top]: Point): Point => [frame.x.invert(left), frame.y.invert(top)];
  return (
    <div ref={ref} className={classes.chart}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the timeline selects the same designs by keyboard. */}
      <svg
        role="img"
        aria-label={figure.label}
        fill="none"
        onClick={(event) => onPick?.(pickedAt(whole, placeOf(event), frame))}
        onPointerMove={(event) => onPoint?.(valuesAt(placeOf(event)))}
        onPointerLeave={() => onPoint?.(null)}
      >
        {layers && (
          <g transform={`translate(${frame.left} ${frame.top})`}>
            <Layer markup={String(layers.ground)} />
            {children?.(frame)}
            <Layer markup={String(layers.series)} />
          </g>
        )}
      </svg>
    </div>
  );
}
