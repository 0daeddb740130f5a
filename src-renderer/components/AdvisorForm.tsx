import { Button, Input, SegmentedControl, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { pickBy } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { AdvisorChange, Method } from '../../src-shared/campaign/method.ts';
import { formatCost } from '../../src-shared/format.ts';
import { setupQuery } from '../queries.ts';
import { DialogButtons, Hint, SettingsLink } from './controls.tsx';
import { Form } from './Form.tsx';
import { ModelPicker, useModels } from './ModelPicker.tsx';
import { NumberEntry } from './NumberEntry.tsx';

export type AdvisorEdit = AdvisorChange & { spendingCap?: number };

interface AdvisorFormProps {
  /** An advisor or a model is left out where there is none, or no single one. */
  current: AdvisorChange & { spendingCap: number };
  hasAdvisor: boolean;
  hasModelStarts: boolean;
  /** For the models that `current` leaves out, if not the defaults. */
  placeholders?: { model?: string; startModel?: string };
  /** `spent` is what a new cap must lie above, and `proposed` is filled in at the start. */
  cap: { description: string; spent: number; proposed?: number };
  /** When the change begins to count. */
  note: string;
  verb?: string;
  onSave: (edit: AdvisorEdit) => Promise<unknown>;
  onClose: () => void;
}

const ADVISORS: { value: Method['advisor']; label: string }[] = [
  { value: 'claude', label: 'Claude' },
  { value: 'builtin', label: 'Built-in' },
];

/** The advisor, the models and the cap of a campaign or a study. Only what is edited is saved. */
export function AdvisorForm(props: AdvisorFormProps): JSX.Element {
  const {
    current,
    hasAdvisor,
    hasModelStarts,
    placeholders,
    cap,
    note,
    verb = 'Save',
    onSave,
    onClose,
  } = props;
  const { data: setup } = useQuery(setupQuery);
  const models = useModels(Boolean(setup?.keySource));
  const [typed, setTyped] = useState<AdvisorEdit>(cap.proposed ? { spendingCap: cap.proposed } : {});
  const values = { ...current, ...typed };
  const trimmed = { ...typed, model: typed.model?.trim(), startModel: typed.startModel?.trim() };
  const edit: AdvisorEdit = pickBy(trimmed, (value, name) => Boolean(value) && value !== current[name]);
  const isCapTooLow = 'spendingCap' in typed && !(Number(typed.spendingCap) > cap.spent);
  const isReady = !isCapTooLow && Object.keys(edit).length > 0;
  const save = useMutation({
    meta: { failure: 'The change was not saved' },
    mutationFn: async () => {
      if (!isReady) return;
      await onSave(edit);
      onClose();
    },
  });
  const picker = (name: 'model' | 'startModel', label: string, fallback?: string): JSX.Element => (
    <ModelPicker
      label={label}
      models={models}
      placeholder={current[name] ?? placeholders?.[name] ?? fallback}
      value={values[name] ?? ''}
      onChange={(model) => setTyped({ ...typed, [name]: model })}
    />
  );
  return (
    <Form onSubmit={save.mutate}>
      <Stack gap="sm">
        {hasAdvisor && (
          <Input.Wrapper label="Advisor" labelElement="div">
            <SegmentedControl
              fullWidth
              aria-label="Advisor"
              data={ADVISORS}
              value={values.advisor ?? ('' as Method['advisor'])}
              onChange={(advisor) => setTyped({ ...typed, advisor })}
            />
          </Input.Wrapper>
        )}
        {setup?.keySource === null && (
          <Text size="xs" c="region">
            Claude cannot be called until there is a key. <SettingsLink>Enter one in Settings</SettingsLink>.
          </Text>
        )}
        {picker('model', 'Model', setup && (setup.settings.model || setup.defaultModel))}
        {hasModelStarts && picker('startModel', 'Model for the starts', 'The same model')}
        <NumberEntry
          label="Spending cap"
          unit="US$"
          description={cap.description}
          data-autofocus={cap.proposed ? true : undefined}
          value={values.spendingCap}
          onChange={(spendingCap) => setTyped({ ...typed, spendingCap })}
          error={isCapTooLow && `Give a sum above ${cap.spent > 0 ? formatCost(cap.spent) : 0}.`}
        />
        <Hint>{note}</Hint>
        <DialogButtons onCancel={onClose}>
          <Button type="submit" disabled={!isReady} loading={save.isPending}>
            {verb}
          </Button>
        </DialogButtons>
      </Stack>
    </Form>
  );
}
