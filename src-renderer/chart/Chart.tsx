import { useElementSize } from '@mantine/hooks';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { JSX, ReactNode } from 'react';
import { formatNumber } from '../../src-shared/format.ts';
import classes from './Chart.module.css';

export interface ChartAxis {
  title: string;
  /** From the left or the bottom. */
  domain: [number, number];
  /** Leaves out ticks at values that cannot occur. */
  hasTick?: (value: number) => boolean;
}

export interface Frame {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
  width: number;
  height: number;
}

interface ChartProps {
  label: string;
  x: ChartAxis;
  y: ChartAxis;
  /** Given places in pixels within the frame. */
  onPoint?: (place: [number, number] | null, frame: Frame) => void;
  onPick?: (place: [number, number], frame: Frame) => void;
  children: (frame: Frame) => ReactNode;
}

const MARGIN = { left: 58, right: 18, top: 6, bottom: 34 };
const TICK_SPACING = { x: 60, y: 32 };

function ticksOf(scale: Frame['x'], { hasTick }: ChartAxis, count: number): number[] {
  return scale.ticks(Math.max(count, 3)).filter((value) => hasTick?.(value) ?? true);
}

/** Axes around an SVG drawing that fills its parent. Plotly takes too long to redraw at each replay step. */
export function Chart({ label, x: across, y: up, onPoint, onPick, children }: ChartProps): JSX.Element {
  const box = useElementSize();
  const width = box.width - MARGIN.left - MARGIN.right;
  const height = box.height - MARGIN.top - MARGIN.bottom;
  const [x, y] = [scaleLinear(across.domain, [0, width]), scaleLinear(up.domain, [height, 0])];
  const frame = { x, y, width, height };
  const placeOf = ({ currentTarget, clientX, clientY }: React.MouseEvent): [number, number] => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left - MARGIN.left, clientY - top - MARGIN.top];
  };
  return (
    <div ref={box.ref} className={classes.chart}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the timeline selects the same designs by keyboard. */}
      <svg
        role="img"
        aria-label={label}
        onClick={onPick && ((event) => onPick(placeOf(event), frame))}
        onPointerMove={onPoint && ((event) => onPoint(placeOf(event), frame))}
        onPointerLeave={onPoint && (() => onPoint(null, frame))}
      >
        {width > 0 && height > 0 && (
          <g transform={`translate(${MARGIN.left} ${MARGIN.top})`}>
            {ticksOf(x, across, width / TICK_SPACING.x).map((tick) => (
              <g key={tick} transform={`translate(${x(tick)})`}>
                <line className={classes.grid} y2={height} />
                <text y={height + 14}>{formatNumber(tick, 6)}</text>
              </g>
            ))}
            {ticksOf(y, up, height / TICK_SPACING.y).map((tick) => (
              <g key={tick} transform={`translate(0 ${y(tick)})`}>
                <line className={classes.grid} x2={width} />
                <text className={classes.side} x={-6} y={4}>
                  {formatNumber(tick, 6)}
                </text>
              </g>
            ))}
            <text x={width / 2} y={height + 28}>
              {across.title}
            </text>
            <text transform={`translate(${14 - MARGIN.left} ${height / 2}) rotate(-90)`}>{up.title}</text>
            {children(frame)}
          </g>
        )}
      </svg>
    </div>
  );
}
