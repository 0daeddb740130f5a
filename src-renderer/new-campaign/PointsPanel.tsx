import { Button } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { omit } from 'es-toolkit';
import type { JSX } from 'react';
import { tidy } from '../../src-shared/formats/numbers.ts';
import { LIMITED_AT_POINTS, MAX_POINTS, type OperatingPoint } from '../../src-shared/problem/schema.ts';
import { Panel } from '../components/Panel.tsx';
import type { ProblemDraft, Typed } from './draft.ts';
import type { Field } from './field.ts';
import { GroupFaults } from './inputs.tsx';
import { PointRow } from './PointRow.tsx';

/** The same flow, a little further up the polar, with no name or limits yet. */
function pointAfter(last: Typed<OperatingPoint>): Typed<OperatingPoint> {
  const point = omit(last, ['name', ...LIMITED_AT_POINTS]);
  if (typeof point.cl === 'number') point.cl = tidy(point.cl + 0.2);
  if (typeof point.alpha === 'number') point.alpha = tidy(point.alpha + 2);
  return point;
}

export function PointsPanel({ problem }: { problem: Field<ProblemDraft> }): JSX.Element {
  const points = problem.at('points');
  const remove = useCallbackRef((index: number) => points.set(points.value.toSpliced(index, 1)));
  const count = points.value.length;
  return (
    <Panel
      title="Operating points"
      note={`${count} of at most ${MAX_POINTS}. A weight of 0 keeps only a point's limits.`}
      actions={
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<IconPlus size={14} />}
          data-repeats
          disabled={count >= MAX_POINTS}
          onClick={() => points.set([...points.value, pointAfter(points.value[count - 1])])}
        >
          Add point
        </Button>
      }
    >
      {points.value.map((_, index) => (
        <PointRow
          key={index}
          point={points.at(index)}
          number={index + 1}
          hasFlap={problem.value.shape.flap !== undefined}
          onRemove={count > 1 ? remove : undefined}
        />
      ))}
      <GroupFaults path={points.path} exactly />
    </Panel>
  );
}
