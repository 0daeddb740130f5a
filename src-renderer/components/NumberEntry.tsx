import { Text, TextInput, type TextInputProps } from '@mantine/core';
import { type JSX, useState } from 'react';
import { formatNumber } from '../../src-shared/format.ts';
import { readNumber, tidy } from '../../src-shared/formats/numbers.ts';

export interface NumberEntryProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: number | undefined;
  /** Undefined when the box is empty, NaN when its text is no number. */
  onChange: (value: number | undefined) => void;
  unit?: string;
  /** Also reads `250k` and `1.5M`. */
  abbreviated?: boolean;
  format?: (value: number) => string;
}

const THOUSANDS = /^[1-9]\d{0,2}([, ]\d{3})+$/;

function parse(text: string): number | undefined {
  if (text === '') return undefined;
  return readNumber(THOUSANDS.test(text) ? text.replace(/\D/g, '') : text) ?? Number.NaN;
}

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6 };

function parseAbbreviated(text: string): number | undefined {
  const multiple = MULTIPLES[text.slice(-1).toLowerCase()];
  return multiple ? tidy((parse(text.slice(0, -1).trim()) ?? Number.NaN) * multiple, 15) : parse(text);
}

/** A number as engineers type it, `4e5` and `0,5` included, which Mantine's NumberInput refuses. */
export function NumberEntry(props: NumberEntryProps): JSX.Element {
  const {
    value,
    onChange,
    unit,
    abbreviated,
    format = (number) => formatNumber(number, 10),
    ...input
  } = props;
  const read = abbreviated ? parseAbbreviated : parse;
  const [typed, setTyped] = useState<string | null>(null);
  const shown = value === undefined || Number.isNaN(value) ? '' : format(value);
  const unreadable = typed !== null && Number.isNaN(read(typed.trim()));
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
        onChange(read(currentTarget.value.trim()));
      }}
      onBlur={(event) => {
        setEditing(false);
        input.onBlur?.(event);
      }}
    />
  );
}
