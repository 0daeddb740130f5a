import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import { formatNumber, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import { formatMeasure, headingOf } from '../../../src-shared/measures/measure.ts';
import type { PointMeasure } from '../../../src-shared/measures/point.ts';
import { coefficientsOf, type Prediction } from '../../../src-shared/measures/prediction.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { measuresShown } from '../../../src-shared/problem/needs.ts';
import { direction, isRelative, objectiveOf } from '../../../src-shared/problem/objective.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { Hint } from '../../components/controls.tsx';
import shared from '../../components/DataTable.module.css';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { pointTitle } from '../../open-campaign/subjects.ts';
import { allMoved } from './prediction.ts';

/** Below this chance of a confirmed result, the prior is outside what it learned from. */
const DOUBTFUL = 0.5;

interface RowProps {
  title: string;
  prediction: Prediction;
  measures: PointMeasure[];
}

function Row({ title, prediction, measures }: RowProps): JSX.Element {
  const [worse, values, better] = [-1, 0, 1].map((deviations) => coefficientsOf(prediction, deviations));
  return (
    <Table.Tr>
      <Table.Th scope="row" data-words>
        {title}
      </Table.Th>
      {measures.map((measure) => {
        const spread = Math.abs(measure.read(better) - measure.read(worse)) / 2;
        return (
          <Table.Td key={measure.symbol} c={spread > 0 ? 'predicted' : 'dimmed'}>
            {formatMeasure(measure, measure.read(values))}
            {spread > 0 && ` ± ${formatNumber(spread, 1)}`}
          </Table.Td>
        );
      })}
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

interface Predicted {
  design: Design;
  points: Prediction[];
}

interface PredictedPointsProps {
  sketch: Predicted;
  /** The design that the sketch started from. */
  origin: Predicted;
  moved: boolean;
}

export function PredictedPoints({ sketch, origin, moved }: PredictedPointsProps): JSX.Element {
  const { points } = sketch;
  const problem = useCampaign(({ shown }) => shown.problem);
  const baseline = useCampaign(({ shown }) => shown.baseline);
  const symbol = useObjectiveSymbol();
  const measures = measuresShown(problem);
  const objective = (deviations: number, of = sketch): number =>
    objectiveOf(problem, of.design, allMoved(of.points, deviations), baseline?.points ?? null);
  const lacksBaseline = isRelative(problem) && !baseline;
  const score = points.length > 0 && !lacksBaseline && (
    <Text size="sm" fw={600} c="predicted">
      {symbol} ≈ {formatObjective(objective(0))} ±{' '}
      {formatNumber(Math.abs(objective(1) - objective(-1)) / 2, 2)}
    </Text>
  );
  const start = score && origin.points.length > 0 ? objective(0, origin) : null;
  return (
    <Panel title="Predicted" note="not solved; ± is one standard deviation" actions={score} flush scroll>
      {start !== null && (
        <Hint px="sm" py={4}>
          The starting design is predicted at {formatObjective(start)}.{' '}
          {moved
            ? describeChange(problem, start, objective(0))
            : 'Any gap to its result is the prior’s error.'}
        </Hint>
      )}
      <Table className={shared.table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th data-words>Point</Table.Th>
            {measures.map(headingOf).map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
            <Table.Th title="The chance that XFOIL gives a confirmed result">Solves</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {points.map((prediction, point) => (
            <Row key={point} title={pointTitle(problem, point)} prediction={prediction} measures={measures} />
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
