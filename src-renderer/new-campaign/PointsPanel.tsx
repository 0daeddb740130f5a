import { Button } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { type JSX, useState } from 'react';
import { EVALUATORS, evaluatorName } from '../../src-shared/problem/evaluators.ts';
import { MAX_POINTS } from '../../src-shared/problem/schema.ts';
import { Panel } from '../components/Panel.tsx';
import { Calculator } from './Calculator.tsx';
import type { Draft, PointDraft } from './draft.ts';
import type { Field } from './field.ts';
import { GroupFaults } from './inputs.tsx';
import type { Leaders } from './PlacingFields.tsx';
import { PointRow } from './PointRow.tsx';
import { nameOf, nextPoint, withLeadersByPlace, withoutPoint } from './point-drafts.ts';

function leadersFor(points: PointDraft[], follower: number): Leaders {
  const isFollowed = points.some(({ alphaOf }) => alphaOf === follower);
  return {
    chosen: points[follower].alphaOf,
    offered: points.flatMap(({ alphaOf }, index) =>
      isFollowed || index === follower || alphaOf !== undefined ? [] : { index, name: nameOf(points, index) },
    ),
  };
}

export function PointsPanel({ draft }: { draft: Field<Draft> }): JSX.Element {
  const problem = draft.at('problem');
  const points = problem.at('points');
  const linked = withLeadersByPlace(points.value);
  const [calculated, setCalculated] = useState<number | null>(null);
  const remove = useCallbackRef((index: number) => points.set(withoutPoint(points.value, index)));
  const rename = useCallbackRef((index: number, name: string) =>
    points.set(linked.with(index, { ...linked[index], name: name || undefined })),
  );
  const { bands } = EVALUATORS[evaluatorName(problem.value)];
  const count = linked.length;
  return (
    <Panel
      title="Operating points"
      note="Over a band, the mean counts and limits hold throughout."
      actions={
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<IconPlus size={14} />}
          data-repeats
          disabled={count >= MAX_POINTS}
          onClick={() => points.set([...points.value, nextPoint(points.value, bands)])}
        >
          Add point
        </Button>
      }
    >
      {linked.map((_, index) => (
        <PointRow
          key={index}
          point={points.at(index)}
          index={index}
          leaders={leadersFor(linked, index)}
          hasFlap={problem.value.shape.flap !== undefined}
          onRename={rename}
          onCalculate={setCalculated}
          onRemove={count > 1 ? remove : undefined}
        />
      ))}
      <GroupFaults path={points.path} exactly />
      <Calculator
        typed={draft.at('calculator')}
        point={calculated === null ? null : points.at(calculated)}
        onClose={() => setCalculated(null)}
      />
    </Panel>
  );
}
