import type { JSX } from 'react';
import type { Figure, Series } from '../../src-shared/figure/figure.ts';
import { evaluationsAxis, recordSteps } from '../../src-shared/figure/results.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { Legend } from '../chart/Legend.tsx';
import { Plot } from '../chart/Plot.tsx';
import { Panel } from '../components/Panel.tsx';
import { Placeholder } from '../components/Placeholder.tsx';
import type { Compared } from './compared.ts';

/** The best so far of campaigns whose objectives share a scale. */
export function Convergence({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const { label, symbol } = describeObjective(campaigns[0].state.problem);
  const series = campaigns.toReversed().flatMap(({ name, color, state }, place): Series[] => {
    const points = recordSteps(state);
    // Lines beneath are wider, so that a shared stretch shows them all.
    const width = 1.5 + (2 * (campaigns.length - 1 - place)) / Math.max(campaigns.length - 1, 1);
    return [
      { name, color, points, width, steps: true },
      { name, color, points: points.slice(-1), mark: 'dot' },
    ];
  });
  const figure: Figure = {
    label: `Best ${symbol} against evaluations, for ${campaigns.map(({ name }) => name).join(', ')}`,
    x: evaluationsAxis(
      Math.max(...campaigns.map(({ state }) => (state.observations.at(-1)?.index ?? 0) + 1)),
    ),
    y: { title: `Best ${symbol}` },
    series,
  };
  return (
    <Panel title="Convergence" note={label} flush>
      <Legend series={series} px="sm" pb={4} />
      {series.some(({ points }) => points.length > 0) ? (
        <Plot figure={figure} />
      ) : (
        <Placeholder>No feasible design has been found yet.</Placeholder>
      )}
    </Panel>
  );
}
