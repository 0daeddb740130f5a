import { Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type JSX, useDeferredValue, useMemo, useState } from 'react';
import { fold } from '../../src-shared/campaign/fold.ts';
import { briefOf, type CampaignState } from '../../src-shared/campaign/state.ts';
import { otherJobFaults } from '../../src-shared/problem/same-job.ts';
import { campaignApi, unwrap } from '../api.ts';
import { LinkButton } from '../components/controls.tsx';
import { Page } from '../components/Page.tsx';
import { QueryStatus } from '../components/States.tsx';
import { ChangePanel } from './ChangePanel.tsx';
import { ConstraintsPanel } from './ConstraintsPanel.tsx';
import { checkProblem } from './check-draft.ts';
import { BLANK_DRAFT, type Draft } from './draft.ts';
import { FaultsContext, NO_FAULTS } from './faults.ts';
import { fieldOf } from './field.ts';
import classes from './form.module.css';
import { GoalPanel } from './GoalPanel.tsx';
import { PointsPanel } from './PointsPanel.tsx';
import { BoundsPanel } from './ShapePanel.tsx';

function Fields({ id, state }: { id: string; state: CampaignState }): JSX.Element {
  const [draft, setDraft] = useState<Draft>({ ...BLANK_DRAFT, problem: briefOf(state) });
  const root = fieldOf(draft, setDraft);
  const { value, faults } = useMemo(
    () => checkProblem(draft.problem, (problem) => otherJobFaults(state.problem, problem)),
    [draft.problem, state],
  );
  return (
    <Page title={`The brief of ${state.name}`}>
      <FaultsContext value={faults.length > 0 ? faults : NO_FAULTS}>
        <div className={classes.columns}>
          <Stack gap={12}>
            <GoalPanel problem={root.at('problem')} isUnderWay />
            <PointsPanel draft={root} />
            <ConstraintsPanel constraints={root.at('problem').at('constraints')} />
            <BoundsPanel problem={root.at('problem')} />
          </Stack>
          <div className={classes.aside}>
            <ChangePanel id={id} state={state} problem={useDeferredValue(value)} faultCount={faults.length} />
          </div>
        </div>
      </FaultsContext>
    </Page>
  );
}

/** The form of a new campaign, for one that is under way: all but what would make it another job. */
export function BriefForm({ params: { id } }: { params: { id: string } }): JSX.Element {
  const campaign = useQuery({
    queryKey: ['brief', id],
    queryFn: async () => fold((await unwrap(campaignApi.$get({ param: { id }, query: {} }))).entries),
  });
  if (campaign.data) return <Fields id={id} state={campaign.data} />;
  return (
    <QueryStatus query={campaign} label="Opening the brief" title="The brief could not be opened">
      <LinkButton href="/">Go to campaigns</LinkButton>
    </QueryStatus>
  );
}
