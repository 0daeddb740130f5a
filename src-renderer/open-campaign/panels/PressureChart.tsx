import { min } from 'd3-array';
import { line } from 'd3-shape';
import type { JSX } from 'react';
import type { Pressure } from '../../../src-shared/flow.ts';
import { Chart } from '../../chart/Chart.tsx';

export interface PressureCurve {
  name: string;
  color: string;
  /** A hairline, for a reference. */
  faint?: boolean;
  pressure: Pressure;
}

const STAGNATION = 1.05;

/** Cp along the chord, suction upwards. It fills its parent. */
export function PressureChart({ curves }: { curves: PressureCurve[] }): JSX.Element {
  const suction = min(curves, ({ pressure }) => min(pressure.cp)) ?? 0;
  return (
    <Chart
      label={`Pressure coefficient along the chord: ${curves.map(({ name }) => name).join(', ')}`}
      x={{ title: 'x/c', domain: [0, 1] }}
      y={{ title: 'Cp', domain: [STAGNATION, Math.min(suction, -1)] }}
    >
      {({ x, y }) =>
        curves.map(({ name, color, faint, pressure }) => (
          <path
            key={name}
            d={line<number>((_, node) => x(pressure.x[node]), y).digits(1)(pressure.cp) ?? ''}
            stroke={color}
            strokeWidth={faint ? 1.1 : 1.6}
          />
        ))
      }
    </Chart>
  );
}
