import { Button, Checkbox, Stack } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useEffect, useRef, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { falsehoodIn } from '../../../src-shared/campaign/gate.ts';
import { heldPoints } from '../../../src-shared/campaign/held.ts';
import { conditionsOf } from '../../../src-shared/campaign/subject.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { outputsAsked } from '../../../src-shared/problem/needs.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Form } from '../../components/Form.tsx';
import { useCampaign } from '../store.ts';
import { Doubts } from './Doubts.tsx';
import { PointFields } from './PointFields.tsx';
import { resultOf, type TypedPoint, typedFrom } from './typed-result.ts';

interface Draft {
  points: TypedPoint[];
}

const NO_QUERY = { texts: [] as string[], refused: false };

/** Takes a measured result, or a correction of one. Give it its subject as `key`. */
export function ResultForm({ subject, onSaved }: { subject: Subject; onSaved?: () => void }): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const state = useCampaign(({ live }) => live);
  const conditions = conditionsOf(state, subject);
  const before = heldPoints(state, subject);
  const [kept, keep, forget] = useLocalStorage<Draft | undefined>({
    key: `foilwright.result.${id}.${subject}${state.briefs.length > 1 ? `.${state.briefs.length}` : ''}`,
    getInitialValueInEffect: false,
  });
  // An abandoned correction is not kept: opened again, it would pass for the logged result.
  const correction = useState<Draft>();
  const [draft, setDraft] = before.length > 0 ? correction : [kept, keep];
  const [submitted, setSubmitted] = useState(false);
  const [query, setQuery] = useState(NO_QUERY);
  const typed = conditions.map((_, point) => (draft?.points ?? before.map(typedFrom))[point] ?? {});
  const allFailed = typed.every(({ failed }) => failed);
  const vouched = query.texts.length > 0 && !query.refused;

  const fields = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The last design's form has gone, and the focus with it.
    const isAdrift = (document.activeElement as HTMLElement).tabIndex < 0;
    if (isAdrift) fields.current?.querySelector<HTMLElement>('input[inputmode]')?.focus();
  }, []);

  function change(changed: TypedPoint, point?: number): void {
    setDraft({
      points: typed.map((each, place) => ((point ?? place) === place ? { ...each, ...changed } : each)),
    });
    setQuery(NO_QUERY);
  }

  const save = useMutation({
    meta: { failure: 'The result was not saved' },
    mutationFn: async () => {
      setSubmitted(true);
      const points = conditions.flatMap(
        (condition, point) =>
          resultOf(typed[point], condition, outputsAsked(state.problem, point), before[point]) ?? [],
      );
      if (points.length < conditions.length) return;
      const falsehoods = points.flatMap((result, point) => {
        const falsehood = isSolved(result) && falsehoodIn(result, conditions[point]);
        return falsehood ? `${pointTitle(state.problem, point)}: ${falsehood}` : [];
      });
      if (falsehoods.length > 0) return setQuery({ texts: falsehoods, refused: true });
      const result = { subject, points, vouched };
      const { doubts } = await unwrap(
        campaignApi.doubts.$post({ param: { id }, json: { results: [result] } }),
      );
      if (doubts.length > 0) return setQuery({ texts: doubts, refused: false });
      await unwrap(campaignApi.result.$post({ param: { id }, json: result }));
      setSubmitted(false);
      forget();
      onSaved?.();
    },
  });

  return (
    <Form onSubmit={save.mutate}>
      <Stack gap="sm" ref={fields}>
        {conditions.map((condition, point) => (
          <PointFields
            key={point}
            title={pointTitle(state.problem, point)}
            point={state.problem.points[point]}
            condition={condition}
            asked={outputsAsked(state.problem, point)}
            typed={typed[point]}
            separable={conditions.length > 1}
            showsFaults={submitted}
            onChange={(changed) => change(changed, point)}
          />
        ))}
        <Checkbox
          size="xs"
          label="The run failed, and gave no result"
          checked={allFailed}
          onChange={({ currentTarget }) => change({ failed: currentTarget.checked })}
        />
        <Doubts {...query} />
        <Button type="submit" loading={save.isPending}>
          {vouched ? 'Save as typed' : allFailed ? 'Save as failed' : 'Save result'}
        </Button>
      </Stack>
    </Form>
  );
}
