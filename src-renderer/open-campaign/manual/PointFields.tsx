import { Checkbox, Group, Text, TextInput } from '@mantine/core';
import type { JSX } from 'react';
import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import { headingOf } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import { describeFlow, describeGiven } from '../../../src-shared/problem/describe-point.ts';
import type { OperatingPoint } from '../../../src-shared/problem/schema.ts';
import { Hint } from '../../components/controls.tsx';
import { faultOf, type TypedPoint } from './typed-result.ts';

interface PointFieldsProps {
  title: string;
  point: OperatingPoint;
  /** The point, with its free values settled. */
  condition: Condition;
  asked: Output[];
  typed: TypedPoint;
  /** Whether it can fail by itself, as one of several. */
  separable: boolean;
  showsFaults: boolean;
  onChange: (changed: TypedPoint) => void;
}

/** A tunnel is set to the true Reynolds number, which a given lift settles. */
function asTested(condition: Condition): Condition {
  const re = condition.given === 'cl' ? reynoldsAt(condition, condition.value) : null;
  return re === null ? condition : { ...condition, re, reScaling: 'fixed' };
}

export function PointFields(props: PointFieldsProps): JSX.Element {
  const { title, point, condition, asked, typed, separable, showsFaults, onChange } = props;
  return (
    <fieldset aria-label={title}>
      <Group gap="xs" wrap="nowrap" justify="space-between" align="start" mb={2}>
        <Hint>
          <Text span inherit fw={600} c="var(--fw-text)">
            {title}
          </Text>{' '}
          at {describeGiven(point.alphaOf ? point : { [condition.given]: condition.value })},{' '}
          {describeFlow(asTested(condition))}
        </Hint>
        {separable && (
          <Checkbox
            size="xs"
            flex="none"
            label="Failed"
            aria-label={`${title} failed`}
            checked={typed.failed ?? false}
            onChange={({ currentTarget }) => onChange({ failed: currentTarget.checked })}
          />
        )}
      </Group>
      {typed.failed ? (
        <TextInput
          size="xs"
          label="What went wrong (optional)"
          maxLength={500}
          value={typed.cause ?? ''}
          onChange={({ currentTarget }) => onChange({ cause: currentTarget.value })}
        />
      ) : (
        <Group gap="xs" grow align="start">
          {asked.map((field) => (
            <TextInput
              key={field}
              size="xs"
              inputMode="decimal"
              autoComplete="off"
              label={headingOf(OUTPUTS[field])}
              value={typed[field] ?? ''}
              error={showsFaults && faultOf(field, typed[field])}
              onChange={({ currentTarget }) => onChange({ [field]: currentTarget.value })}
            />
          ))}
        </Group>
      )}
    </fieldset>
  );
}
