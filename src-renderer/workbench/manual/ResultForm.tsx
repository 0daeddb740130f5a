import { Alert, Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { conditionsOf, designOf, evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { axisTitle } from '../../../src-shared/format.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { campaignApi, unwrap, useLoad } from '../../api.ts';
import { useCampaign } from '../../campaign/store/store.ts';
import { Form } from '../../components/Form.tsx';
import { useAction } from '../../components/use-action.ts';
import { describeFlow, describeGiven, pointTitle } from '../subjects.ts';
import {
  askedFields,
  doubtsAbout,
  FIELDS,
  type Field,
  faultOf,
  type Measured,
  resultOf,
  type TypedResult,
  typedFrom,
} from './typed-result.ts';

/** What the prior expects at each point, where it trusts itself. */
function useExpected(id: string, state: CampaignState, subject: Subject): (Measured | null)[] {
  const { data } = useLoad(async () => {
    const design = designOf(state, subject) ?? designSpace(state.problem).home;
    const { points } = await unwrap(campaignApi.predict.$post({ param: { id }, json: { design } }));
    return points.map((point) => (point.convergence > 0.5 ? { ...point, cd: Math.exp(point.logCd) } : null));
  }, [id, subject]);
  return data ?? [];
}

/** Takes a measured result, or a correction of one. Give it its subject as `key`. */
export function ResultForm({ subject, onSaved }: { subject: Subject; onSaved?: () => void }): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const state = useCampaign(({ live }) => live);
  const conditions = conditionsOf(state, subject);
  const before = evaluationOf(state, subject)?.points ?? [];
  const expected = useExpected(id, state, subject);
  const [kept, keep, forget] = useLocalStorage<TypedResult | undefined>({
    key: `foilwright.result.${id}.${subject}`,
    getInitialValueInEffect: false,
  });
  // An abandoned correction is not kept: opened again, it would pass for the logged result.
  const correction = useState<TypedResult>();
  const [draft, setDraft] = before.length > 0 ? correction : [kept, keep];
  const [submitted, setSubmitted] = useState(false);
  const [doubts, setDoubts] = useState<string[]>([]);
  const typed = draft ?? typedFrom(before);

  function change(changed: Partial<TypedResult>): void {
    setDraft({ ...typed, ...changed });
    setDoubts([]);
  }
  const type = (point: number, field: Field, text: string): void =>
    change({
      points: conditions.map((_, each) => ({
        ...typed.points[each],
        ...(each === point && { [field]: text }),
      })),
    });

  const save = useAction('The result was not saved', async () => {
    setSubmitted(true);
    const points = resultOf(typed, conditions, before);
    if (!points) return;
    const found = points.flatMap((result, point) =>
      (isSolved(result) ? doubtsAbout(result, conditions[point], expected[point] ?? null) : []).map(
        (doubt) => `${pointTitle(state.problem, point)}: ${doubt}`,
      ),
    );
    if (found.length > doubts.length) return setDoubts(found);
    await unwrap(campaignApi.result.$post({ param: { id }, json: { subject, points } }));
    setSubmitted(false);
    forget();
    onSaved?.();
  });

  return (
    <Form onSubmit={save.run}>
      <Stack gap="sm">
        {conditions.map((condition, point) => (
          <fieldset key={point} hidden={typed.failed} aria-label={pointTitle(state.problem, point)}>
            <Text size="xs" c="dimmed" mb={2}>
              <Text span inherit fw={600} c="var(--fw-text)">
                {pointTitle(state.problem, point)}
              </Text>{' '}
              at {describeGiven(condition)}, {describeFlow(condition)}
            </Text>
            <Group gap="xs" grow align="start">
              {askedFields(condition).map((field) => (
                <TextInput
                  key={field}
                  size="xs"
                  inputMode="decimal"
                  autoComplete="off"
                  label={axisTitle({ label: FIELDS[field].symbol, unit: FIELDS[field].unit })}
                  value={typed.points[point]?.[field] ?? ''}
                  error={submitted && faultOf(field, typed.points[point]?.[field])}
                  onChange={({ currentTarget }) => type(point, field, currentTarget.value)}
                />
              ))}
            </Group>
          </fieldset>
        ))}
        <Checkbox
          size="xs"
          label="The run failed, and gave no result"
          checked={typed.failed}
          onChange={({ currentTarget }) => change({ failed: currentTarget.checked })}
        />
        {typed.failed && (
          <TextInput
            size="xs"
            label="What went wrong (optional)"
            maxLength={500}
            value={typed.cause}
            onChange={({ currentTarget }) => change({ cause: currentTarget.value })}
          />
        )}
        {doubts.length > 0 && (
          <Alert color="region" p="xs" title="Check these values">
            {doubts.map((doubt) => (
              <Text key={doubt} size="xs">
                {doubt}
              </Text>
            ))}
          </Alert>
        )}
        <Button type="submit" loading={save.busy}>
          {doubts.length > 0 ? 'Save as typed' : typed.failed ? 'Save as failed' : 'Save result'}
        </Button>
      </Stack>
    </Form>
  );
}
