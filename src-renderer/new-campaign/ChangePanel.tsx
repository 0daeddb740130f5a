import { Button, Group, NumberInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useMemo, useState } from 'react';
import { describeEffect, designsAfterChange } from '../../src-shared/campaign/brief-effect.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import { briefOf, type CampaignState } from '../../src-shared/campaign/state.ts';
import { formatCount } from '../../src-shared/format.ts';
import { describeChange } from '../../src-shared/problem/describe-change.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import { MAX_DESIGNS, type Problem } from '../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../api.ts';
import { navigate } from '../app/location.ts';
import { ChangeList } from '../components/ChangeList.tsx';
import { Hint, InlineButton, LinkButton } from '../components/controls.tsx';
import { Panel } from '../components/Panel.tsx';
import { Queries } from './Queries.tsx';
import { showFirstFault } from './StartPanel.tsx';

interface ChangePanelProps {
  id: string;
  state: CampaignState;
  /** Null while the form has a fault. */
  problem: Problem | null;
  faultCount: number;
}

const COUNT = { size: 'xs', min: 0, max: MAX_DESIGNS, allowDecimal: false, allowNegative: false } as const;

/** The form's difference from the brief in force, what it would do, and the button that logs it. */
export function ChangePanel({ id, state, problem, faultCount }: ChangePanelProps): JSX.Element {
  const [designs, setDesigns] = useState(designsAfterChange(state));
  const [leaders, setLeaders] = useState(0);
  const changes = problem ? describeChange(briefOf(state), problem) : [];
  const after = useMemo(() => problem && underBrief(state, problem), [state, problem]);
  const asksForLeaders = commandOf(state.problem) !== null && after?.observations.some(({ lacks }) => lacks);
  const isDue = changes.length > 0 || (asksForLeaders && leaders > 0);
  const apply = useMutation({
    meta: { failure: 'The brief was not changed' },
    mutationFn: (changed: Problem) => {
      const json = {
        problem: changed,
        from: state.briefs.at(-1)?.seq,
        designs,
        ...(asksForLeaders && { leaders }),
      };
      return unwrap(campaignApi.brief.$post({ param: { id }, json }));
    },
    onSuccess: () => navigate(`/campaigns/${id}`),
  });
  return (
    <Panel title="What changes" scroll>
      <Stack gap="sm">
        {faultCount > 0 && (
          <Text size="xs" c="failed" role="status">
            {formatCount(faultCount, 'thing')} to mend first.{' '}
            <InlineButton onClick={showFirstFault}>Show me</InlineButton>
          </Text>
        )}
        {after && !isDue && <Hint>Nothing yet. Every result that still applies will be kept.</Hint>}
        <ChangeList changes={changes} />
        {after && isDue && <Hint role="status">{describeEffect(state, after, leaders)}</Hint>}
        {problem && <Queries problem={problem} />}
        {asksForLeaders && (
          <NumberInput
            {...COUNT}
            label="Earlier designs to complete"
            description="The leaders first, and only at the points that they lack."
            value={leaders}
            onChange={(count) => setLeaders(Number(count))}
          />
        )}
        <NumberInput
          {...COUNT}
          label="Designs to add to the budget"
          description={state.remaining > 0 ? `It has ${formatCount(state.remaining)} left.` : 'It is spent.'}
          value={designs}
          onChange={(count) => setDesigns(Number(count))}
        />
        <Group gap="xs" justify="end">
          <LinkButton href={`/campaigns/${id}`}>Cancel</LinkButton>
          <Button
            disabled={!isDue}
            loading={apply.isPending}
            onClick={() => problem && apply.mutate(problem)}
          >
            Change the brief
          </Button>
        </Group>
      </Stack>
    </Panel>
  );
}
