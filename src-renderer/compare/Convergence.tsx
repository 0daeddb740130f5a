import type { JSX } from 'react';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { Chart } from '../chart/Chart.tsx';
import { paddedSpan } from '../chart/padded-span.ts';
import { recordSteps, stepPath } from '../chart/record.ts';
import { Panel } from '../components/Panel.tsx';
import { Placeholder } from '../components/Placeholder.tsx';
import { Legend } from '../workbench/Legend.tsx';
import shared from '../workbench/workbench.module.css';
import type { Compared } from './compared.ts';

/** The best so far of campaigns whose objectives share a scale. */
export function Convergence({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const { label, symbol } = describeObjective(campaigns[0].state.problem);
  const curves = campaigns.map((campaign) => ({ ...campaign, steps: recordSteps(campaign.state) }));
  const values = curves.flatMap(({ steps }) => steps.map(([, value]) => value));
  const longest = Math.max(...campaigns.map(({ state }) => state.observations.length));
  return (
    <Panel title="Convergence" note={label} flush>
      <div className={shared.column}>
        <Legend entries={campaigns} />
        <div className={shared.fill}>
          {values.length === 0 ? (
            <Placeholder>No feasible design has been found yet.</Placeholder>
          ) : (
            <Chart
              label={`Best ${symbol} against evaluations, for ${campaigns.map(({ name }) => name).join(', ')}`}
              x={{ title: 'Evaluations', domain: [0.5, longest + 0.5], hasTick: Number.isInteger }}
              y={{ title: `Best ${symbol}`, domain: paddedSpan(values) }}
            >
              {({ x, y }) =>
                curves.map(({ id, color, steps }, place) => (
                  // Earlier lines are wider, so that a shared stretch shows them all.
                  <g
                    key={id}
                    stroke={color}
                    strokeWidth={1.5 + (2 * (curves.length - 1 - place)) / Math.max(curves.length - 1, 1)}
                  >
                    <path d={stepPath(steps, { x, y })} />
                    {steps.slice(-1).map(([at, value]) => (
                      <circle key={at} cx={x(at)} cy={y(value)} r={2.5} fill={color} />
                    ))}
                  </g>
                ))
              }
            </Chart>
          )}
        </div>
      </div>
    </Panel>
  );
}
