import {
  Checkbox,
  type ComboboxStringGroupData,
  NativeSelect,
  Text,
  Textarea,
  type TextareaProps,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import { groupBy } from 'es-toolkit';
import { type JSX, type ReactNode, useEffect, useState } from 'react';
import { z } from 'zod';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { dutySchema } from '../../src-shared/duty/duty.ts';
import { typeOf, typesWithin } from '../../src-shared/formats/field-types.ts';
import { tidy } from '../../src-shared/formats/numbers.ts';
import type { NumberKind } from '../../src-shared/formats/typed-number.ts';
import { numberKindOf } from '../../src-shared/formats/typed-values.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { NumberEntry, type NumberEntryProps } from '../components/NumberEntry.tsx';
import { useFaults, useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';

/** The scale of a field that holds a fraction of the chord and shows a percentage. */
export const PERCENT_OF_CHORD = { scale: 100, unit: '% c' };

export interface NumberFieldProps extends Omit<NumberEntryProps, 'value' | 'onChange'> {
  field: Field<number | string> | Field<number | string | undefined>;
  /** What is shown is this many times what is stored. */
  scale?: number;
  /** An empty box leaves the value out. Otherwise it is a fault. */
  optional?: boolean;
}

const DRAFT_TYPE = typeOf(z.object({ problem: problemSchema, method: methodSchema, calculator: dutySchema }));

/** The schemas' account of a field, so that the form reads it as a problem file does. */
function kindAt(path: string, scale: number): NumberKind {
  const keys = path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const {
    min = -Infinity,
    max = Infinity,
    ...kind
  } = numberKindOf(keys.reduce(typesWithin, [DRAFT_TYPE])) ?? {};
  return { ...kind, min: min * scale, max: max * scale };
}

export function NumberField({ field, scale = 1, optional, ...entry }: NumberFieldProps): JSX.Element {
  const { value, path, set } = field as Field<number | string | undefined>;
  function store(typed: number | undefined, text: string): void {
    if (typed === undefined) set(optional ? undefined : '');
    else if (!Number.isNaN(typed)) set(tidy(typed / scale, 15));
    else set(text.trim().toLowerCase() === entry.word ? entry.word : text);
  }
  return (
    <NumberEntry
      size="xs"
      w={84}
      kind={kindAt(path, scale)}
      error={useInputError(path, scale)}
      value={typeof value === 'number' ? value * scale : value}
      onChange={store}
      {...entry}
    />
  );
}

type OptionalText = { field: Field<string | undefined> };

/** Empty text is left out of the problem. */
export function TextField({ field, ...input }: OptionalText & TextInputProps): JSX.Element {
  return (
    <TextInput
      size="xs"
      value={field.value ?? ''}
      onChange={({ currentTarget }) => field.set(currentTarget.value || undefined)}
      error={useInputError(field.path)}
      {...input}
    />
  );
}

export function LongTextField({ field, ...input }: OptionalText & TextareaProps): JSX.Element {
  return (
    <Textarea
      size="xs"
      rows={3}
      resize="vertical"
      value={field.value ?? ''}
      onChange={({ currentTarget }) => field.set(currentTarget.value || undefined)}
      error={useInputError(field.path)}
      {...input}
    />
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** Each choice's name, and what it means, which is shown under the box once chosen. */
  choices: Record<Value, { label: string; hint?: string; group?: string }>;
  disabled?: NoInfer<Value>[];
  error?: string | boolean;
  w?: number;
  flex?: number;
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { choices, disabled, onChange, ...select } = props;
  const groups = groupBy(Object.keys(choices) as Value[], (value) => choices[value].group ?? '');
  const data = Object.entries(groups).flatMap(([group, values]): ComboboxStringGroupData => {
    const items = values.map((value) => ({
      value,
      label: choices[value].label,
      disabled: disabled?.includes(value),
    }));
    return group ? [{ group, items }] : items;
  });
  return (
    <NativeSelect
      size="xs"
      data={data}
      description={choices[select.value].hint}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
      {...select}
    />
  );
}

export function CheckField({
  field,
  label,
  hint,
}: {
  field: Field<boolean>;
  label: string;
  hint: string;
}): JSX.Element {
  return (
    <Checkbox
      size="xs"
      label={label}
      description={hint}
      checked={field.value}
      onChange={({ currentTarget }) => field.set(currentTarget.checked)}
    />
  );
}

/** The faults in a group of inputs that are too long to stand under one of them. */
export function GroupFaults({ path, exactly }: { path: string; exactly?: boolean }): JSX.Element[] {
  const faults = useFaults(path).filter((fault) => !fault.brief && (!exactly || fault.path === path));
  return [...new Set(faults.map(({ message }) => message))].map((message) => (
    <Text key={message} size="xs" c="failed" role="alert" className={classes.fault} tabIndex={-1} data-fault>
      {message}
    </Text>
  ));
}

interface FoldProps {
  title: string;
  /** Opens the fold, so that a fault inside it is never hidden. */
  faulty?: boolean;
  children: ReactNode;
}

export function Fold({ title, faulty, children }: FoldProps): JSX.Element {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (faulty) setOpen(true);
  }, [faulty]);
  return (
    <details
      className={classes.fold}
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
