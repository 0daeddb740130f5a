import { Text, TextInput, type TextInputProps } from '@mantine/core';
import { type JSX, useState } from 'react';
import { formatNumber } from '../../src-shared/format.ts';
import { type NumberKind, readTypedNumber } from '../../src-shared/formats/typed-number.ts';

export interface NumberEntryProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  /** Text stands for what could not be read, for a caller that keeps it. */
  value: number | string | undefined;
  /** The value is undefined when the box is empty, and NaN when its text cannot be read. */
  onChange: (value: number | undefined, text: string) => void;
  unit?: string;
  kind?: NumberKind;
  /** A word, in lower case, that may stand for a number. */
  word?: string;
  format?: (value: number) => string;
}

/** Such as `-` or `4e`, on the way to a number. */
const UNFINISHED = /^[-+−]?[.,]?$|\d(?:,|e[-+]?)$/i;

const inFull = (value: number): string => formatNumber(value, 15);

/** A number as engineers type it, `4e5` and `0,5` included, which Mantine's NumberInput refuses. */
export function NumberEntry(props: NumberEntryProps): JSX.Element {
  const {
    value,
    onChange,
    unit,
    kind,
    word,
    format = (number) => formatNumber(number, 10),
    ...input
  } = props;
  const [typed, setTyped] = useState('');
  const [editing, setEditing] = useState(false);
  const read = (text: string): ReturnType<typeof readTypedNumber> =>
    readTypedNumber(text, { ...kind, unit: unit ?? kind?.unit });

  function textShown(): string {
    if (editing || Number.isNaN(value)) return typed;
    if (typeof value !== 'number') return value ?? '';
    // What was typed is shown as it was read, and never rounded.
    return read(typed).value === value && Number(format(value)) !== value ? inFull(value) : format(value);
  }

  const text = textShown();
  const awaitsMore = text.trim() === '' || (editing && UNFINISHED.test(text));
  const isWord = word?.startsWith(text.trim().toLowerCase());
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
      error={(!awaitsMore && !isWord && read(text).brief) || input.error}
      value={text}
      onChange={({ currentTarget: { value: next } }) => {
        setTyped(next);
        setEditing(true);
        onChange(next.trim() === '' ? undefined : (read(next).value ?? Number.NaN), next);
      }}
      onBlur={(event) => {
        setEditing(false);
        input.onBlur?.(event);
      }}
    />
  );
}
