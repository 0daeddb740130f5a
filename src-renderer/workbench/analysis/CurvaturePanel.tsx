import { extent } from 'd3-array';
import { line } from 'd3-shape';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import { curvature } from '../../../src-shared/airfoil/curvature.ts';
import { sectionOf } from '../../../src-shared/campaign/subject.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Panel } from '../../components/Panel.tsx';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { useCampaign } from '../../open-campaign/store.ts';

/** In 1 / chord. The nose's curvature is a hundred times that of the rest, where waves show. */
const SHOWN = { lowest: -3, highest: 2.5 };

export function CurvaturePanel({ pair }: { pair: Drawn[] }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const curves = pair.toReversed().flatMap(({ subject, color }) =>
    Object.entries(curvature(sectionOf(state, subject).section)).map(([side, surface]) => ({
      key: `${subject} ${side}`,
      color,
      side,
      ...surface,
    })),
  );
  const [lowest = 0] = extent(curves.flatMap((curve) => curve.curvature));
  return (
    <Panel title="Curvature" note="upper solid, lower dotted" flush>
      <Chart
        label={`Curvature along the chord of ${pair.map(({ name }) => name).join(' and ')}`}
        x={{ title: 'x/c', domain: [0, 1] }}
        y={{ title: 'κ (1/c)', domain: [clamp(lowest - 0.1, SHOWN.lowest, -0.5), SHOWN.highest] }}
      >
        {({ x, y, width, height }) => (
          // A nested drawing clips what runs off the scale.
          <svg width={width} height={height} aria-hidden="true">
            <line x2={width} y1={y(0)} y2={y(0)} stroke="var(--fw-border)" />
            {curves.map((curve) => (
              <path
                key={curve.key}
                d={line<number>((_, node) => x(curve.x[node]), y).digits(1)(curve.curvature) ?? ''}
                stroke={curve.color}
                strokeWidth={1.4}
                strokeDasharray={curve.side === 'lower' ? '2 3' : undefined}
              />
            ))}
          </svg>
        )}
      </Chart>
    </Panel>
  );
}
