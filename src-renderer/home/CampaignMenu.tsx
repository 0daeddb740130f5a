import { ActionIcon, type ActionIconProps, Menu } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconCopy, IconDots, IconDownload, IconPencil, IconTrash } from '@tabler/icons-react';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { deleteCampaign, exportCampaign, type Named } from './actions.ts';
import { RenameDialog } from './RenameDialog.tsx';

interface CampaignMenuProps extends ActionIconProps {
  named: Named;
  /** Called once the campaign is in the bin, and again if it is brought back. */
  onMoved?: (isBinned: boolean) => void;
}

/** What can be done with any saved campaign. Its children are further items. */
export function CampaignMenu({ named, onMoved, children, ...button }: CampaignMenuProps): JSX.Element {
  const [renaming, dialog] = useDisclosure();
  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon {...button}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={dialog.open}>
            Rename…
          </Menu.Item>
          <Menu.Item
            leftSection={<IconCopy size={15} />}
            component={Link}
            href={`/new?from=${named.campaign}`}
          >
            New campaign from these results…
          </Menu.Item>
          <Menu.Item leftSection={<IconDownload size={15} />} onClick={() => exportCampaign(named)}>
            Export
          </Menu.Item>
          {children}
          <Menu.Divider />
          <Menu.Item
            leftSection={<IconTrash size={15} />}
            c="failed"
            onClick={() => deleteCampaign(named, onMoved)}
          >
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {renaming && <RenameDialog {...named} onClose={dialog.close} />}
    </>
  );
}
