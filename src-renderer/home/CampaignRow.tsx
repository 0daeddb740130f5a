import { ActionIcon, Checkbox, Menu, Table, Text } from '@mantine/core';
import { IconCopy, IconDots, IconDownload, IconPencil, IconTrash } from '@tabler/icons-react';
import { isEqual } from 'es-toolkit';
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

export type RowAction = 'select' | 'rename' | 'export' | 'delete';

interface CampaignRowProps {
  summary: CampaignSummary;
  selected: boolean;
  onAction: (action: RowAction, summary: CampaignSummary) => void;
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

/** Compared by content, as each refresh brings new objects. */
export const CampaignRow = memo(function CampaignRow({
  summary,
  selected,
  onAction,
}: CampaignRowProps): JSX.Element {
  const { campaign, name, status, evaluations, planned, best, objectiveSymbol } = summary;
  return (
    <Table.Tr data-selected={selected || undefined}>
      <Table.Td>
        <Checkbox
          size="xs"
          aria-label={`Select ${name}`}
          checked={selected}
          onChange={() => onAction('select', summary)}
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
        <Menu position="bottom-end" shadow="md">
          <Menu.Target>
            <ActionIcon variant="subtle" color="neutral" aria-label={`Actions for ${name}`}>
              <IconDots size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item leftSection={<IconPencil size={15} />} onClick={() => onAction('rename', summary)}>
              Rename…
            </Menu.Item>
            <Menu.Item leftSection={<IconCopy size={15} />} component={Link} href={`/new?from=${campaign}`}>
              New campaign from this…
            </Menu.Item>
            <Menu.Item leftSection={<IconDownload size={15} />} onClick={() => onAction('export', summary)}>
              Export
            </Menu.Item>
            <Menu.Divider />
            <Menu.Item
              leftSection={<IconTrash size={15} />}
              c="failed"
              onClick={() => onAction('delete', summary)}
            >
              Delete
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Table.Td>
    </Table.Tr>
  );
}, isEqual);
