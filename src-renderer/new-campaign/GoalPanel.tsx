import { Stack, TextInput } from '@mantine/core';
import type { JSX } from 'react';
import { Panel } from '../components/Panel.tsx';
import type { ProblemDraft } from './draft.ts';
import { useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';
import { Choice, GroupFaults, LongTextField, NumberField } from './inputs.tsx';
import { OBJECTIVE_CHOICES } from './objective-choices.ts';

interface GoalPanelProps {
  problem: Field<ProblemDraft>;
  /** A campaign's name and budget have controls of their own. */
  isUnderWay?: boolean;
}

export function GoalPanel({ problem, isUnderWay }: GoalPanelProps): JSX.Element {
  const name = problem.at('name');
  const objective = problem.at('objective');
  const budget = problem.at('budget');
  const nameError = useInputError(name.path);
  return (
    <Panel title="Goal">
      <Stack gap="xs">
        <div className={classes.row}>
          {!isUnderWay && (
            <TextInput
              size="xs"
              label="Name"
              flex="1 1 180px"
              value={name.value}
              onChange={({ currentTarget }) => name.set(currentTarget.value)}
              error={nameError}
            />
          )}
          <Choice
            label="Objective"
            choices={OBJECTIVE_CHOICES}
            value={objective.value}
            onChange={objective.set}
            error={useInputError(objective.path)}
            w={240}
          />
          {!isUnderWay && (
            <>
              <NumberField field={budget.at('initial')} label="Starting designs" w={110} />
              <NumberField field={budget.at('iterations')} label="Further designs" w={110} />
            </>
          )}
        </div>
        <GroupFaults path={objective.path} />
        <LongTextField
          field={problem.at('description')}
          aria-label="Description"
          placeholder="Description (optional)"
          resize="none"
          autosize
          maxRows={4}
        />
      </Stack>
    </Panel>
  );
}
