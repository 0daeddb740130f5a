import { Stack } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type JSX, useDeferredValue, useMemo, useState } from 'react';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import { api, unwrap } from '../api.ts';
import { navigate } from '../app/location.ts';
import { Page } from '../components/Page.tsx';
import { xfoilQuery } from '../queries.ts';
import { AssumptionsNotice } from './AssumptionsNotice.tsx';
import { ConstraintsPanel } from './ConstraintsPanel.tsx';
import { checkEarlier, checkMethod, checkProblem, commandFaults, resolveMethod } from './check-draft.ts';
import { Describe } from './Describe.tsx';
import { BLANK_DRAFT, currentDraft, setDraft, useDraft } from './draft.ts';
import { FaultsContext, NO_FAULTS } from './faults.ts';
import { fieldOf } from './field.ts';
import classes from './form.module.css';
import { GoalPanel } from './GoalPanel.tsx';
import { MethodPanel } from './MethodPanel.tsx';
import { NotHonouredNotice } from './NotHonouredNotice.tsx';
import { openBaseline, openResults } from './open-files.ts';
import { PointsPanel } from './PointsPanel.tsx';
import { PreviewPanel } from './PreviewPanel.tsx';
import { ProblemFiles } from './ProblemFiles.tsx';
import { ResultsPanel } from './ResultsPanel.tsx';
import { ShapePanel } from './ShapePanel.tsx';
import { StartPanel } from './StartPanel.tsx';
import { Templates } from './Templates.tsx';

/** The latest value that was not null. */
function useLastSound<Value>(value: Value | null): Value | null {
  const [last, setLast] = useState(value);
  if (value !== null && value !== last) setLast(value);
  return value ?? last;
}

export function CampaignForm({ hasKey, defaultCap }: { hasKey: boolean; defaultCap: number }): JSX.Element {
  const { draft } = useDraft();
  const root = fieldOf(draft, (change) => setDraft(change(currentDraft())));
  const xfoil = useQuery(xfoilQuery);

  const problem = useMemo(() => checkProblem(draft.problem), [draft.problem]);
  const resolved = useMemo(
    () => resolveMethod(draft.method, hasKey, defaultCap),
    [draft.method, hasKey, defaultCap],
  );
  const method = useMemo(() => checkMethod(resolved, hasKey), [resolved, hasKey]);
  const earlier = useMemo(() => checkEarlier(draft.earlier, problem.value), [draft.earlier, problem]);
  const faults = [...problem.faults, ...commandFaults(draft), ...earlier.faults, ...method.faults];
  const plan =
    faults.length === 0 && problem.value && method.value
      ? { problem: problem.value, method: method.value }
      : null;
  const drawn = useDeferredValue(useLastSound(problem.value));

  const baselineFile = useMutation({
    meta: { failure: 'The coordinates were not read' },
    mutationFn: openBaseline,
  });
  const resultsFile = useMutation({
    meta: { failure: 'The results were not read' },
    mutationFn: openResults,
  });
  const start = useMutation({
    meta: { failure: 'The campaign did not start' },
    mutationFn: async () => {
      if (!plan) return;
      const allowCommand = commandOf(plan.problem) !== null && draft.allowedCommand !== undefined;
      const json = { ...plan, from: draft.source?.campaign, earlier: earlier.value ?? [], allowCommand };
      const { campaign } = await unwrap(api.campaigns.$post({ json }));
      navigate(`/campaigns/${campaign}`);
      setDraft(BLANK_DRAFT);
    },
  });

  return (
    <Page
      title="New campaign"
      actions={
        <>
          <Describe hasKey={hasKey} cap={defaultCap} />
          <Templates />
          <ProblemFiles problem={problem.value} />
        </>
      }
    >
      <FaultsContext value={faults.length > 0 ? faults : NO_FAULTS}>
        <div className={classes.columns}>
          <Stack gap={12}>
            <NotHonouredNotice notHonoured={root.at('notHonoured')} />
            <AssumptionsNotice described={root.at('described')} />
            <GoalPanel problem={root.at('problem')} />
            <ShapePanel
              problem={root.at('problem')}
              baselineNotes={draft.baselineNotes}
              onBaselineFile={baselineFile.mutate}
            />
            <PointsPanel draft={root} />
            <ConstraintsPanel constraints={root.at('problem').at('constraints')} />
            <ResultsPanel
              draft={root}
              earlierCount={earlier.value?.length ?? null}
              xfoilMissing={xfoil.data?.ok === false}
              onResultsFile={resultsFile.mutate}
            />
            <MethodPanel method={root.at('method')} resolved={resolved} problem={drawn} hasKey={hasKey} />
          </Stack>
          <div className={classes.aside}>
            <PreviewPanel problem={drawn} outOfDate={problem.value === null} />
            <StartPanel plan={plan} faultCount={faults.length} start={start} />
          </div>
        </div>
      </FaultsContext>
    </Page>
  );
}
