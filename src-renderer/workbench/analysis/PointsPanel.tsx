import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import { Fragment } from 'react';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { conditionsOf, designOf, evaluationOf } from '../../../src-shared/campaign/subject.ts';
import type { Evaluation } from '../../../src-shared/evaluation.ts';
import { isSolved, isTrusted, type PointResult, type SolvedPoint } from '../../../src-shared/flow.ts';
import { formatChange, formatObjective } from '../../../src-shared/format.ts';
import { assess } from '../../../src-shared/problem/assess.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { type PointColumn, pointColumns } from '../../../src-shared/problem/point-columns.ts';
import shared from '../../components/DataTable.module.css';
import { Panel } from '../../components/Panel.tsx';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { CorrectResult } from '../../open-campaign/manual/CorrectResult.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { describeFlow, describeGiven, pointTitle } from '../../open-campaign/subjects.ts';

const SOLVES = { converged: 'solved once', unconfirmed: 'unconfirmed' };

function standingOf(evaluation: Evaluation, { status }: SolvedPoint): string {
  return status === 'confirmed' ? sourceOf(evaluation).provenance.cell : SOLVES[status];
}

function DragChange({ cd, other }: { cd: number; other: PointResult | undefined }): JSX.Element | null {
  if (!other || !isTrusted(other)) return null;

  return (
    <Text span inherit fw={600}>
      {formatChange(cd / other.cd - 1)}
    </Text>
  );
}

function Result({
  columns,
  evaluation,
  point,
  other,
}: {
  columns: PointColumn[];
  evaluation: Evaluation | null;
  point: number;
  other?: PointResult;
}): JSX.Element {
  const result = evaluation?.points[point];
  if (!evaluation || !result || !isSolved(result)) {
    return (
      <Table.Td colSpan={columns.length + 2} c={result ? 'failed' : 'dimmed'} data-words>
        {result && 'cause' in result ? result.cause : 'No result yet.'}
      </Table.Td>
    );
  }
  const { status } = result;
  return (
    <>
      {columns.map(({ title, cell, compared }) => (
        <Fragment key={title}>
          <Table.Td>{cell(result)}</Table.Td>
          {compared && (
            <Table.Td>{status !== 'unconfirmed' && <DragChange cd={result.cd} other={other} />}</Table.Td>
          )}
        </Fragment>
      ))}
      <Table.Td title={result.doubt} c={status === 'unconfirmed' ? 'failed' : 'dimmed'}>
        {standingOf(evaluation, result)}
      </Table.Td>
    </>
  );
}

function describeScores(state: CampaignState, pair: Drawn[]): string | null {
  const scores = pair.flatMap(({ subject, name }) => {
    const { objective } = assess(
      state.problem,
      designOf(state, subject),
      evaluationOf(state, subject)?.points ?? [],
      state.baseline?.points ?? null,
    );
    return objective === null ? [] : `${formatObjective(objective)} (${name})`;
  });
  return scores.length > 0 ? `${describeObjective(state.problem).symbol} ${scores.join(' against ')}` : null;
}

export function PointsPanel({ pair, className }: { pair: Drawn[]; className: string }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const evaluations = pair.map(({ subject }) => evaluationOf(state, subject));
  const columns = pointColumns(state.problem);
  const headings = columns.flatMap(({ title, compared }) => (compared ? [title, `Δ${title}`] : title));
  return (
    <Panel
      title="Operating points"
      note={describeScores(state, pair)}
      actions={<CorrectResult subject={pair[0].subject} />}
      flush
      scroll
      className={className}
    >
      <Table className={shared.table} withRowBorders={false} data-grouped>
        <Table.Thead>
          <Table.Tr>
            <Table.Th data-words>Point</Table.Th>
            <Table.Th ta="left">Section</Table.Th>
            {[...headings, 'Result'].map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        {conditionsOf(state, pair[0].subject).map((condition, point) => (
          <Table.Tbody key={point}>
            {pair.map(({ subject, name, color }, place) => (
              <Table.Tr key={subject} c={place > 0 ? 'dimmed' : undefined}>
                {place === 0 && (
                  <Table.Th
                    scope="rowgroup"
                    rowSpan={pair.length}
                    title={`${describeGiven(condition)}, ${describeFlow(condition)}`}
                    data-words
                  >
                    {pointTitle(state.problem, point)}
                  </Table.Th>
                )}
                <Table.Th scope="row" ta="left" c={place === 0 ? color : 'dimmed'}>
                  {name}
                </Table.Th>
                <Result
                  columns={columns}
                  evaluation={evaluations[place]}
                  point={point}
                  other={place === 0 ? evaluations[1]?.points[point] : undefined}
                />
              </Table.Tr>
            ))}
          </Table.Tbody>
        ))}
      </Table>
    </Panel>
  );
}
