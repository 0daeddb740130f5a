import { Button, Checkbox, Stack, Text, Textarea } from '@mantine/core';
import type { JSX } from 'react';
import { domainContext } from '../../src-shared/campaign/context.ts';
import { isAdvisedByClaude, isTopology, type Method } from '../../src-shared/campaign/method.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { ModelPicker, useModels } from '../components/ModelPicker.tsx';
import type { MethodDraft } from './draft.ts';
import { useFaults, useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';
import { CheckField, Choice, LongTextField, NumberField } from './inputs.tsx';
import { PREDICTIONS } from './method-choices.ts';

type WithMethod = { method: Field<MethodDraft> };

export function SearchOptions({ method }: WithMethod): JSX.Element {
  const { model, advice } = strategyOf(method.value);
  return (
    <div className={classes.grid}>
      <NumberField
        field={method.at('seed')}
        label="Seed"
        description="The same seed makes the same draws."
        w="100%"
      />
      <NumberField
        field={method.at('batchSize')}
        label="Batch size"
        description="Designs solved in each iteration."
        w="100%"
      />
      <NumberField
        field={method.at('shortlistSize')}
        label="Shortlist size K"
        description="Candidates ranked in each iteration."
        w="100%"
      />
      {model === 'composite' && (
        <CheckField
          field={method.at('prior')}
          label="Use the learned prior"
          hint="Starts from what XFOIL found on other sections."
        />
      )}
      {advice !== 'none' && (
        <CheckField
          field={method.at('updateHypothesis')}
          label="Update the hypothesis"
          hint="Off, the first hypothesis and region stand."
        />
      )}
    </div>
  );
}

interface ClaudeOptionsProps extends WithMethod {
  resolved: Method;
  spendingCap: Field<number | string>;
}

export function ClaudeOptions({ method, resolved, spendingCap }: ClaudeOptionsProps): JSX.Element {
  const models = useModels(true);
  // An option that has no effect is hidden, unless its fault blocks the start.
  const faulty = useFaults(method.path).length > 0;
  const advises = isAdvisedByClaude(resolved);
  const picker = (key: 'model' | 'startModel', label: string, placeholder: string): JSX.Element => (
    <ModelPicker
      size="xs"
      models={models}
      label={label}
      placeholder={placeholder}
      value={method.value[key] ?? ''}
      onChange={(model) => method.at(key).set(model.trim() || undefined)}
    />
  );
  return (
    <div className={classes.grid}>
      {picker('model', 'Model', 'As in Settings')}
      {isTopology(resolved.init) && picker('startModel', 'Model for the starts', 'The same model')}
      <NumberField
        field={spendingCap}
        label="Spending cap"
        unit="US$"
        description="The campaign pauses here, and asks."
        w="100%"
      />
      {(advises || faulty) && (
        <>
          <Choice
            label="Predictions"
            choices={PREDICTIONS}
            value={resolved.predictions}
            onChange={method.at('predictions').set}
          />
          <NumberField
            field={method.at('orderings')}
            label="Orderings"
            description="Each shows the results in another order."
            w="100%"
          />
          {(strategyOf(resolved).advice === 'fixed' || faulty) && (
            <NumberField
              field={method.at('blendWeight')}
              label="Blend weight w"
              description="Claude's share of each prediction, 0 to 1."
              w="100%"
            />
          )}
        </>
      )}
    </div>
  );
}

export function ContextOptions({ method, problem }: WithMethod & { problem: Problem | null }): JSX.Element {
  const informed = method.at('informed');
  const context = method.at('context');
  const built = problem ? domainContext(problem) : '';
  const error = useInputError(context.path);
  const edited = context.value !== undefined;
  return (
    <Stack gap="sm">
      <Checkbox
        size="xs"
        label="Uninformed"
        description="The paper's ablation: no context and no notes are sent, and nothing hints at airfoils."
        checked={!informed.value}
        onChange={({ currentTarget }) => informed.set(!currentTarget.checked)}
      />
      {informed.value && (
        <>
          <Textarea
            size="xs"
            label="Domain context"
            rows={12}
            resize="vertical"
            value={context.value ?? built}
            onChange={({ currentTarget }) =>
              context.set(currentTarget.value === built ? undefined : currentTarget.value)
            }
            error={error}
          />
          <Text size="xs" c={edited ? 'region' : 'dimmed'}>
            {edited
              ? 'Edited: it no longer follows the form. '
              : 'Built from the form, and follows it until you edit it.'}
            {edited && (
              <Button size="compact-xs" variant="default" onClick={() => context.set(undefined)}>
                Discard my edits
              </Button>
            )}
          </Text>
          <LongTextField
            field={method.at('notes')}
            label="Your notes"
            placeholder="What you know of this job: materials, past tests, what to avoid"
          />
        </>
      )}
    </Stack>
  );
}
