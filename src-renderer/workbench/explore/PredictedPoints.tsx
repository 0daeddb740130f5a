import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import {
  formatCoefficient,
  formatNumber,
  formatObjective,
  formatPercent,
} from '../../../src-shared/format.ts';
import { objectiveOf } from '../../../src-shared/problem/assess.ts';
import { useObjectiveSymbol } from '../../campaign/store/derived.ts';
import { useCampaign } from '../../campaign/store/store.ts';
import { Panel } from '../../components/Panel.tsx';
import { pointTitle } from '../subjects.ts';
import shared from '../workbench.module.css';
import { allMoved, coefficientsOf, type Prediction } from './prediction.ts';

const HEADINGS = { alpha: 'α (°)', cl: 'CL', cd: 'CD', cm: 'CM' };
const NAMES = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
/** Below this chance of a confirmed result, the prior is outside what it learned from. */
const DOUBTFUL = 0.5;

function Row({ title, prediction }: { title: string; prediction: Prediction }): JSX.Element {
  const values = coefficientsOf(prediction);
  const spreads = { ...prediction.spread, cd: values.cd * prediction.spread.logCd };
  return (
    <Table.Tr>
      <Table.Th scope="row" data-words>
        {title}
      </Table.Th>
      {NAMES.map((name) => (
        <Table.Td key={name} c={spreads[name] > 0 ? 'predicted' : 'dimmed'}>
          {formatCoefficient(name, values[name])}
          {spreads[name] > 0 && ` ± ${formatNumber(spreads[name], 1)}`}
        </Table.Td>
      ))}
      <Table.Td c={prediction.convergence < DOUBTFUL ? 'failed' : 'predicted'}>
        {formatPercent(prediction.convergence)}
      </Table.Td>
    </Table.Tr>
  );
}

export function PredictedPoints({ points }: { points: Prediction[] }): JSX.Element {
  const problem = useCampaign(({ shown }) => shown.problem);
  const baseline = useCampaign(({ shown }) => shown.baseline);
  const symbol = useObjectiveSymbol();
  const objective = (deviations: number): number =>
    objectiveOf(problem, allMoved(points, deviations), baseline?.points ?? null);
  const lacksBaseline = problem.objective === 'min-drag' && problem.shape.baseline && !baseline;
  const score = points.length > 0 && !lacksBaseline && (
    <Text size="sm" fw={600} c="predicted">
      {symbol} ≈ {formatObjective(objective(0))} ±{' '}
      {formatNumber(Math.abs(objective(1) - objective(-1)) / 2, 2)}
    </Text>
  );
  return (
    <Panel title="Predicted" note="not solved; ± is one standard deviation" actions={score} flush scroll>
      <Table className={shared.table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th data-words>Point</Table.Th>
            {Object.values(HEADINGS).map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
            <Table.Th title="The chance that XFOIL gives a confirmed result">Solves</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {points.map((prediction, point) => (
            <Row key={point} title={pointTitle(problem, point)} prediction={prediction} />
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
