import { Checkbox, Code, Stack, Textarea, TextInput } from '@mantine/core';
import { isEqual } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { CommandSpec } from '../../src-shared/problem/schema.ts';
import type { Typed } from './draft.ts';
import { useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';
import { NumberField } from './inputs.tsx';

interface CommandFieldsProps {
  spec: Field<Typed<CommandSpec>>;
  allowed: Field<string[] | undefined>;
}

export function CommandFields({ spec, allowed }: CommandFieldsProps): JSX.Element {
  const command = spec.at('command');
  const [program, ...parameters] = command.value;
  const refusal = useInputError(allowed.path);
  // A blank line is no argument, but must be possible to type on the way to the next one.
  const [typed, setTyped] = useState<string | null>(null);
  function typeArguments(text: string): void {
    setTyped(text);
    command.set([program, ...text.split('\n').filter((line) => line.trim() !== '')]);
  }
  return (
    <Stack gap="sm">
      <div className={classes.row}>
        <TextInput
          size="xs"
          flex="1 1 240px"
          label="Program"
          placeholder="A name on the PATH, or a full path"
          spellCheck={false}
          value={program}
          onChange={({ currentTarget }) => command.at(0).set(currentTarget.value)}
          error={useInputError(command.at(0).path)}
        />
        <NumberField field={spec.at('timeoutSeconds')} label="Timeout" unit="s" w={100} />
        <NumberField field={spec.at('parallel')} label="Runs at once" w={100} />
      </div>
      <Textarea
        size="xs"
        label="Arguments, one on each line"
        description="There is no shell, so nothing needs quoting."
        autosize
        minRows={2}
        spellCheck={false}
        value={typed ?? parameters.join('\n')}
        onChange={({ currentTarget }) => typeArguments(currentTarget.value)}
        onBlur={() => setTyped(null)}
      />
      {program.trim() !== '' && (
        <>
          <Code block className={classes.command}>
            {command.value.map((part) => JSON.stringify(part)).join(' ')}
          </Code>
          <Checkbox
            size="xs"
            label="Allow this command to run on this computer, with my permissions"
            checked={isEqual(allowed.value, command.value)}
            onChange={({ currentTarget }) => allowed.set(currentTarget.checked ? command.value : undefined)}
            error={refusal}
          />
        </>
      )}
    </Stack>
  );
}
