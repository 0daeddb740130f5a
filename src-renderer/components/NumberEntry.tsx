import { Text, TextInput, type TextInputProps } from '@mantine/core';
import { type JSX, useState } from 'react';
import { formatNumber } from '../../src-shared/format.ts';
import { readNumber } from '../../src-shared/formats/numbers.ts';

export interface NumberEntryProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: number | undefined;
  /** Undefined when the box is empty, NaN when its text is no number. */
  onChange: (value: number | undefined) => void;
  unit?: string;
  format?: (value: number) => string;
}

const THOUSANDS = /^[1-9]\d{0,2}([, ]\d{3})+$/;

function parse(text: string): number | undefined {
  if (text === '') return undefined;
  return readNumber(THOUSANDS.test(text) ? text.replace(/\D/g, '') : text) ?? Number.NaN;
}

/** A number as engineers type it, `4e5` and `0,5` included, which Mantine's NumberInput refuses. */
export function NumberEntry(props: NumberEntryProps): JSX.Element {
  const { value, onChange, unit, format = (number) => formatNumber(number, 10), ...input } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const shown = value === undefined || Number.isNaN(value) ? '' : format(value);
  const unreadable = typed !== null && Number.isNaN(parse(typed.trim()));
  const [editing, setEditing] = useState(false);
  return (
    <TextInput
      inputMode="decimal"
      autoComplete="off"
      rightSection={
        unit && (
          <Text span size="xs" c="dimmed">
            {unit}
          </Text>
        )
      }
      rightSectionWidth={unit && `calc(${unit.length}ch + 16px)`}
      rightSectionPointerEvents="none"
      {...input}
      value={typed !== null && (editing || (unreadable && Number.isNaN(value))) ? typed : shown}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        setEditing(true);
        onChange(parse(currentTarget.value.trim()));
      }}
      onBlur={(event) => {
        setEditing(false);
        input.onBlur?.(event);
      }}
    />
  );
}
