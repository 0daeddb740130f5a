import { Button, Group, Loader, Progress, Text } from '@mantine/core';
import type { JSX } from 'react';
import { isColleague } from '../../../src-shared/campaign/colleague.ts';
import { isAdvisedByClaude, isTopology } from '../../../src-shared/campaign/method.ts';
import { nextStep, plannedDesigns, type Step } from '../../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { Hint } from '../../components/controls.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { useStop } from '../../open-campaign/use-stop.ts';
import { Block } from '../review/Block.tsx';
import { ClaudeWait } from './ClaudeWait.tsx';

/** What the loop does at its next step. */
export function describeWork(state: CampaignState): string {
  const { method, pending, problem, withoutAdvisor } = state;
  const claude = isAdvisedByClaude(method) && !withoutAdvisor && !isColleague(state);
  // In an unattended run, this step also waits for Claude to deliberate.
  const fitting = isColleague(state) ? 'Preparing the iteration' : 'Fitting the surrogate';
  const [first, last] = [pending[0], pending.at(-1)].map((design) => `#${(design?.index ?? 0) + 1}`);
  const designs = pending.length > 1 ? `designs ${first} to ${last}` : `design ${first}`;
  const work: Record<Step, string> = {
    'solve-baseline': 'Solving the baseline',
    'enter-baseline': 'Waiting for the baseline’s result',
    'propose-starts': isTopology(method.init)
      ? 'Asking Claude for starting designs'
      : 'Choosing the starting designs',
    'review-starts': 'Opening the review of the starts',
    evaluate: `${evaluatorOf(problem).lookedUp ? 'Looking up' : 'Evaluating'} ${designs}`,
    'enter-results': `Waiting for the result of ${designs}`,
    judge: 'Judging the designs so far again',
    rule: 'Comparing the pair of designs that tests the claim',
    advise: claude ? 'Fitting the surrogate and asking Claude for a hypothesis' : fitting,
    rank: claude ? 'Asking Claude to score the shortlist' : 'Ranking the shortlist',
    review: 'Opening the review',
    choose: 'Choosing the next design',
    finished: 'Finishing',
  };
  return work[nextStep(state)];
}

export function Activity(): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const elsewhere = useCampaign(({ running }) => running === 'elsewhere');
  const stop = useStop('The campaign was not stopped');
  return (
    <Block
      title={elsewhere ? 'Running in another process' : 'Running'}
      actions={
        !elsewhere && (
          <Button size="compact-sm" variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
            Stop
          </Button>
        )
      }
    >
      <Group gap="xs" wrap="nowrap" role="status">
        <Loader size={14} color="var(--fw-accent)" />
        <Text size="sm" truncate>
          {describeWork(live)}…
        </Text>
      </Group>
      <ClaudeWait />
      <Progress
        size="xs"
        aria-label="Designs evaluated"
        value={(100 * live.observations.length) / plannedDesigns(live)}
      />
      {elsewhere && (
        <Hint>
          You can follow and replay it here. To steer it, stop it where it runs: Ctrl+C in its terminal, or
          Stop in its window.
        </Hint>
      )}
    </Block>
  );
}
