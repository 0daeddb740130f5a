import { Anchor, Box, Tabs, Text } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { JSX } from 'react';
import type { Pause } from '../../../src-shared/campaign/events.ts';
import { needsClaude } from '../../../src-shared/campaign/method.ts';
import { formatSpent } from '../../../src-shared/campaign/spending.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { formatCost, formatCount } from '../../../src-shared/format.ts';
import { StatusBadge } from '../../components/StatusBadge.tsx';
import { AdvisorDialog, CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { statusOf, useCampaign } from '../../open-campaign/store.ts';
import classes from './Header.module.css';
import { HeaderMenu } from './HeaderMenu.tsx';

const FAULTS: (Pause['cause'] | undefined)[] = ['advisor', 'evaluator', 'baseline', 'failures', 'error'];

function spending({ usage, calls, method, solverRuns }: CampaignState): string {
  const solver = solverRuns > 0 ? [formatCount(solverRuns, 'solver run')] : [];
  if (usage.calls === 0 && !needsClaude(method)) return [...solver, 'no model calls'].join(' · ');
  return [
    formatCount(usage.calls, 'call'),
    formatCount(usage.inputTokens + usage.outputTokens, 'token'),
    `${formatSpent({ usage, calls })} of ${formatCost(method.spendingCap)}`,
  ].join(' · ');
}

export function Header({ tabs }: { tabs: { id: string; label: string }[] }): JSX.Element {
  const name = useCampaign(({ live }) => live.name);
  const status = useCampaign(statusOf);
  const faulty = useCampaign(({ live, fault }) =>
    live.pause ? FAULTS.includes(live.pause.cause) : fault !== null,
  );
  useDocumentTitle(`${name} – Foilwright`);
  const spent = useCampaign(({ shown }) => `${shown.method.strategy} · ${spending(shown)}`);
  return (
    <div className={classes.header}>
      <Text component="h1" size="lg" fw={600} lts="-0.01em" maw="26vw" truncate title={name}>
        {name}
      </Text>
      <Box flex="none" w={108} display="flex" role="status">
        <StatusBadge status={status} faulty={faulty} />
      </Box>
      <Tabs.List className={classes.tabs} aria-label="Views of the campaign">
        {tabs.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id} className={classes.tab}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Anchor
        component="button"
        size="xs"
        c="dimmed"
        truncate
        title={`${spent}\n${CHANGE_ADVISOR.label}`}
        onClick={CHANGE_ADVISOR.run}
      >
        {spent}
      </Anchor>
      <AdvisorDialog />
      <HeaderMenu />
    </div>
  );
}
