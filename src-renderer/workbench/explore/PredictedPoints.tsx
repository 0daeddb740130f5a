import { Text } from '@mantine/core';
import type { JSX } from 'react';
import type { Column } from '../../../src-shared/figure/table.ts';
import { formatNumber, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import { formatMeasure, headingOf } from '../../../src-shared/measures/measure.ts';
import type { PointMeasure } from '../../../src-shared/measures/point.ts';
import { coefficientsOf, type Prediction } from '../../../src-shared/measures/prediction.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { measuresShown } from '../../../src-shared/problem/needs.ts';
import { direction, needsBaseline, objectiveOf } from '../../../src-shared/problem/objective.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { noteOnBands } from '../../../src-shared/problem/point-columns.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { Hint } from '../../components/controls.tsx';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { allMoved } from './prediction.ts';

/** Below this chance of a confirmed result, the prior is outside what it learned from. */
const DOUBTFUL = 0.5;

function columnOf(measure: PointMeasure): Column<Prediction> {
  const at = (prediction: Prediction, deviations: number): number =>
    measure.read(coefficientsOf(prediction, deviations));
  const spreadOf = (prediction: Prediction): number => Math.abs(at(prediction, 1) - at(prediction, -1)) / 2;
  return {
    title: headingOf(measure),
    cell: (row) =>
      formatMeasure(measure, at(row, 0)) + (spreadOf(row) > 0 ? ` ± ${formatNumber(spreadOf(row), 1)}` : ''),
    tone: (row) => (spreadOf(row) > 0 ? 'predicted' : 'neutral'),
  };
}

const SOLVES: Column<Prediction> = {
  title: 'Solves',
  hint: 'The chance that XFOIL gives a confirmed result',
  cell: ({ convergence }) => formatPercent(convergence),
  tone: ({ convergence }) => (convergence < DOUBTFUL ? 'failed' : 'predicted'),
};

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
  const name = { title: 'Point', cell: (row: Prediction) => pointTitle(problem, points.indexOf(row)) };
  const objective = (deviations: number, of = sketch): number =>
    objectiveOf(problem, of.design, allMoved(of.points, deviations), baseline?.points ?? null);
  const lacksBaseline = needsBaseline(problem) && !baseline;
  const score = points.length > 0 && !lacksBaseline && (
    <Text size="sm" fw={600} c="predicted">
      {symbol} ≈ {formatObjective(objective(0))} ±{' '}
      {formatNumber(Math.abs(objective(1) - objective(-1)) / 2, 2)}
    </Text>
  );
  const start = score && origin.points.length > 0 ? objective(0, origin) : null;
  return (
    <Panel
      title="Predicted"
      note={`not solved; ${noteOnBands(problem) ? 'means over bands; ' : ''}± is one standard deviation`}
      actions={score}
      flush
      scroll
    >
      {start !== null && (
        <Hint px="sm" py={4}>
          The start is predicted at {formatObjective(start)}.{' '}
          {moved ? describeChange(problem, start, objective(0)) : 'Its result differs by the prior’s error.'}
        </Hint>
      )}
      <DataTable rows={points} columns={[name, ...measuresShown(problem).map(columnOf), SOLVES]} />
    </Panel>
  );
}
