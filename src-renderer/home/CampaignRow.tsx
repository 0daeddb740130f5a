import { Checkbox, Table, Text } from '@mantine/core';
import { type JSX, memo } from 'react';
import { Link } from 'wouter';
import { usesAdvisor } from '../../src-shared/campaign/method.ts';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { formatCost, formatCount, formatObjective } from '../../src-shared/format.ts';
import { Hint } from '../components/controls.tsx';
import lists from '../components/lists.module.css';
import { SectionThumbnail } from '../components/SectionThumbnail.tsx';
import { StatusBadge } from '../components/StatusBadge.tsx';
import { ago } from '../components/time.ts';
import { CampaignMenu } from './CampaignMenu.tsx';

interface CampaignRowProps {
  summary: CampaignSummary;
  selected: boolean;
  onToggle: (campaign: string) => void;
}

function methodLine({ strategy, advisor, cost, parent, updatedAt }: CampaignSummary): string {
  const advised = usesAdvisor({ strategy }) && (advisor === 'claude' ? 'Claude' : 'built-in advisor');
  return [ago(updatedAt), strategy, advised, cost > 0 && formatCost(cost), parent && 'fork']
    .filter(Boolean)
    .join(' · ');
}

export function CampaignThumbnail({
  summary: { thumbnail, best },
}: {
  summary: CampaignSummary;
}): JSX.Element {
  return (
    <SectionThumbnail
      section={thumbnail.length > 0 ? thumbnail : null}
      width={84}
      color={best ? undefined : 'var(--fw-baseline)'}
    />
  );
}

export const CampaignRow = memo(function CampaignRow({
  summary,
  selected,
  onToggle,
}: CampaignRowProps): JSX.Element {
  const { campaign, name, status, evaluations, planned, best, objectiveSymbol } = summary;
  return (
    <Table.Tr data-selected={selected || undefined}>
      <Table.Td>
        <Checkbox
          size="xs"
          aria-label={`Select ${name}`}
          checked={selected}
          onChange={() => onToggle(campaign)}
        />
      </Table.Td>
      <Table.Td>
        <CampaignThumbnail summary={summary} />
      </Table.Td>
      <Table.Td>
        <Link href={`/campaigns/${campaign}`} className={lists.link}>
          {name}
        </Link>
        <Hint>{methodLine(summary)}</Hint>
      </Table.Td>
      <Table.Td>
        <StatusBadge status={status} />
      </Table.Td>
      <Table.Td ta="right">
        {formatCount(evaluations)}
        <Text span inherit c="dimmed">
          {` of ${formatCount(planned)}`}
        </Text>
      </Table.Td>
      <Table.Td pl="xl">
        {best && (
          <Text inherit fw={500}>
            {objectiveSymbol} {formatObjective(best.objective)}
          </Text>
        )}
        <Hint>{best?.label ?? 'None yet'}</Hint>
      </Table.Td>
      <Table.Td>
        <CampaignMenu named={{ campaign, name }} aria-label={`Actions for ${name}`} />
      </Table.Td>
    </Table.Tr>
  );
});
