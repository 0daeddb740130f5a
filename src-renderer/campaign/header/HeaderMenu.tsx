import { Menu } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconFileText, IconGitBranch, IconListDetails } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { navigate } from '../../app/location.ts';
import { download } from '../../components/files.ts';
import { CampaignMenu } from '../../home/CampaignMenu.tsx';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

export function HeaderMenu(): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const name = useCampaign(({ live }) => live.name);
  const parent = useCampaign(({ live }) => live.parent?.campaign);

  const report = useMutation({
    meta: { failure: 'The report was not written' },
    mutationFn: () => unwrap(campaignApi.report.$get({ param: { id } })),
    onSuccess: (html) => download(safeFileName(name, 'html'), html),
  });

  return (
    <CampaignMenu
      named={{ campaign: id, name }}
      onMoved={(isBinned) => navigate(isBinned ? '/' : `/campaigns/${id}`)}
      variant="default"
      size={30}
      aria-label="Campaign actions"
      loading={report.isPending}
    >
      <Menu.Item
        leftSection={<IconFileText size={15} />}
        disabled={report.isPending}
        onClick={() => report.mutate()}
      >
        Report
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
      <Menu.Item leftSection={<IconListDetails size={15} />} component={Link} href={`/campaigns/${id}/brief`}>
        Change the brief…
      </Menu.Item>
      <Menu.Item leftSection={<IconAdjustmentsHorizontal size={15} />} onClick={CHANGE_ADVISOR.run}>
        {CHANGE_ADVISOR.label}
      </Menu.Item>
    </CampaignMenu>
  );
}
