import { CloseButton, List, Stack, TextInput } from '@mantine/core';
import type { JSX } from 'react';
import { formatCount } from '../../src-shared/format.ts';
import type { ShapeSpec } from '../../src-shared/problem/family.ts';
import { Hint } from '../components/controls.tsx';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';

interface BaselineFieldProps {
  baseline: Field<ShapeSpec['baseline']>;
  required: boolean;
  /** What was normalized in the file. Unknown for coordinates that came inside a problem. */
  notes: string[] | undefined;
  onFile: (file: File) => void;
}

export function BaselineField({ baseline, required, notes, onFile }: BaselineFieldProps): JSX.Element {
  const { value = '', path, set } = baseline;
  const fromFile = typeof value === 'object';
  const type = (text: string): void => set(text === '' && !required ? undefined : text);
  return (
    <Stack gap={6}>
      <div className={classes.row}>
        <TextInput
          size="xs"
          w={260}
          label={required ? 'Baseline' : 'Baseline to compare with (optional)'}
          placeholder="Such as NACA 2412 or NACA 23012"
          value={fromFile ? value.name : value}
          readOnly={fromFile}
          onChange={({ currentTarget }) => type(currentTarget.value)}
          rightSection={
            fromFile && (
              <CloseButton size="sm" aria-label="Remove the baseline file" onClick={() => type('')} />
            )
          }
          error={useInputError(path)}
        />
        <div className={classes.unlabelled}>
          <OpenFileButton size="xs" onFile={onFile}>
            Open coordinates…
          </OpenFileButton>
          <Hint ml="xs">or drop a Selig, Lednicer, MSES or CSV file here</Hint>
        </div>
      </div>
      {fromFile && notes && (
        <List size="xs" c="dimmed" aria-label="How the file was read">
          <List.Item>
            Read {formatCount(value.section.length, 'point')}.
            {notes.length === 0 && ' Nothing needed changing.'}
          </List.Item>
          {notes.map((note) => (
            <List.Item key={note}>{note}</List.Item>
          ))}
        </List>
      )}
    </Stack>
  );
}
