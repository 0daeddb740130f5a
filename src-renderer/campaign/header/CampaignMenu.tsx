import { ActionIcon, Menu } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import {
  IconAdjustmentsHorizontal,
  IconCopy,
  IconDots,
  IconDownload,
  IconFileText,
  IconGitBranch,
  IconPencil,
  IconTrash,
} from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { summarize } from '../../../src-shared/campaign/summary.ts';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { navigate } from '../../app/location.ts';
import { download } from '../../components/files.ts';
import { deleteCampaign, exportCampaign } from '../../home/actions.ts';
import { RenameDialog } from '../../home/RenameDialog.tsx';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';

export function CampaignMenu(): JSX.Element {
  const store = useCampaignStore();
  const id = useCampaign((campaign) => campaign.id);
  const name = useCampaign(({ live }) => live.name);
  const parent = useCampaign(({ live }) => live.parent?.campaign);
  const [renaming, dialog] = useDisclosure();
  const named = { campaign: id, name };

  const report = useMutation({
    meta: { failure: 'The report was not written' },
    mutationFn: () => unwrap(campaignApi.report.$get({ param: { id } })),
    onSuccess: (html) => download(safeFileName(name, 'html'), html),
  });

  function remove(): void {
    // It leaves for the list once the campaign is gone, and comes back if that is undone.
    const places = ['/', `/campaigns/${id}`];
    void deleteCampaign(named, () => navigate(places.shift() ?? '/'));
  }

  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label="Campaign actions" loading={report.isPending}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconAdjustmentsHorizontal size={15} />} onClick={CHANGE_ADVISOR.run}>
            {CHANGE_ADVISOR.label}
          </Menu.Item>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={dialog.open}>
            Rename…
          </Menu.Item>
          <Menu.Item leftSection={<IconDownload size={15} />} onClick={() => exportCampaign(named)}>
            Export
          </Menu.Item>
          <Menu.Item
            leftSection={<IconFileText size={15} />}
            disabled={report.isPending}
            onClick={() => report.mutate()}
          >
            Report
          </Menu.Item>
          <Menu.Item leftSection={<IconCopy size={15} />} component={Link} href={`/new?from=${id}`}>
            New campaign from these results…
          </Menu.Item>
          {parent && (
            <Menu.Item
              leftSection={<IconGitBranch size={15} />}
              component={Link}
              href={`/compare?ids=${parent},${id}`}
            >
              Compare with its parent
            </Menu.Item>
          )}
          <Menu.Divider />
          <Menu.Item leftSection={<IconTrash size={15} />} c="failed" onClick={remove}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {renaming && <RenameDialog summary={summarize(id, store.getState().live)} onClose={dialog.close} />}
    </>
  );
}
