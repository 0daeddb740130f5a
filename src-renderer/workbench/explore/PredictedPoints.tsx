import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import {
  formatCoefficient,
  formatNumber,
  formatObjective,
  formatPercent,
} from '../../../src-shared/format.ts';
import { direction, objectiveOf } from '../../../src-shared/problem/assess.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { pointTitle } from '../../open-campaign/subjects.ts';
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

/** Prediction against prediction, so that the prior's own error does not pass for a gain. */
function describeChange(problem: Problem, start: number, sketched: number): string {
  const gain = (direction(problem) * (sketched - start)) / Math.abs(start);
  if (!Number.isFinite(gain)) return '';
  return `Your sketch is predicted ${formatPercent(Math.abs(gain), 1)} ${gain < 0 ? 'worse' : 'better'}.`;
}

interface PredictedPointsProps {
  points: Prediction[];
  /** Those of the design that the sketch started from. */
  startPoints: Prediction[];
  moved: boolean;
}

export function PredictedPoints({ points, startPoints, moved }: PredictedPointsProps): JSX.Element {
  const problem = useCampaign(({ shown }) => shown.problem);
  const baseline = useCampaign(({ shown }) => shown.baseline);
  const symbol = useObjectiveSymbol();
  const objective = (deviations: number, of = points): number =>
    objectiveOf(problem, allMoved(of, deviations), baseline?.points ?? null);
  const lacksBaseline = problem.objective === 'min-drag' && problem.shape.baseline && !baseline;
  const score = points.length > 0 && !lacksBaseline && (
    <Text size="sm" fw={600} c="predicted">
      {symbol} ≈ {formatObjective(objective(0))} ±{' '}
      {formatNumber(Math.abs(objective(1) - objective(-1)) / 2, 2)}
    </Text>
  );
  const start = score && startPoints.length > 0 ? objective(0, startPoints) : null;
  return (
    <Panel title="Predicted" note="not solved; ± is one standard deviation" actions={score} flush scroll>
      {start !== null && (
        <Text size="xs" c="dimmed" px="sm" py={4}>
          The starting design is predicted at {formatObjective(start)}.{' '}
          {moved
            ? describeChange(problem, start, objective(0))
            : 'Any gap to its result is the prior’s error.'}
        </Text>
      )}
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
