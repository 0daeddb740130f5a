import { NativeSelect } from '@mantine/core';
import type { JSX } from 'react';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';

interface PointPickerProps {
  problem: Problem;
  value: number;
  onChange: (point: number) => void;
}

/** Chooses an operating point, where there is more than one. */
export function PointPicker({ problem, value, onChange }: PointPickerProps): JSX.Element | null {
  if (problem.points.length === 1) return null;
  return (
    <NativeSelect
      size="xs"
      maw={140}
      rightSectionWidth={20}
      aria-label="Operating point"
      data={problem.points.map((_, point) => ({ value: String(point), label: pointTitle(problem, point) }))}
      value={value}
      onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
    />
  );
}
