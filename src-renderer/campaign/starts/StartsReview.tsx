import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { IconPencil, IconX } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { zip } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { formatCount } from '../../../src-shared/format.ts';
import type { Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { SectionThumbnail } from '../../components/SectionThumbnail.tsx';
import { useParam, useSpace } from '../../open-campaign/derived.ts';
import { sendDraft, setDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Block, Blocks } from '../review/Block.tsx';
import { DesignDialog } from '../review/DesignDialog.tsx';

/** For each start that had to be moved, by its key: what the model asked for, and why that could not stand. */
function changedWishes(space: DesignSpace, proposed: CampaignState['proposedStarts']): Map<string, string> {
  const wishes = proposed?.nodes.at(-1)?.designs ?? [];
  return new Map(
    zip(proposed?.designs ?? [], wishes)
      .filter(([design, wish]) => design && wish && space.key(design) !== space.key(space.snap(wish)))
      .map(([design, wish]) => [
        space.key(design),
        `${space.label(wish)}, which ${space.admits(wish) ? 'was a repeat' : 'broke a limit'}`,
      ]),
  );
}

/** A model's starting designs, to edit, drop or add to before any is solved. */
export function StartsReview(): JSX.Element {
  const store = useCampaignStore();
  const param = useParam();
  const space = useSpace();
  const proposed = useCampaign(({ live }) => live.proposedStarts);
  const review = proposed?.seq ?? 0;
  const edited = useCampaign(({ draft }) => (draft?.review === review ? draft.starts : undefined));
  const designs = edited ?? proposed?.designs ?? [];
  const wishes = changedWishes(space, proposed);
  const [editing, setEditing] = useState<number | null>(null);
  const change = (starts: Design[]): void => setDraft(store, { review, edit: {}, starts });
  const accept = useMutation({
    meta: { failure: 'The starts were not accepted' },
    mutationFn: () =>
      sendDraft(store, () => unwrap(campaignApi.starts.$post({ param, json: { review, designs: edited } }))),
  });
  const actions = (
    <>
      {edited && <QuietButton onClick={() => setDraft(store, null)}>Reset</QuietButton>}
      <QuietButton onClick={() => setEditing(designs.length)}>Add a design…</QuietButton>
    </>
  );
  const footer = (
    <Button mt={6} disabled={designs.length === 0} loading={accept.isPending} onClick={() => accept.mutate()}>
      Evaluate {formatCount(designs.length, 'start')}
    </Button>
  );
  return (
    <Blocks footer={footer}>
      <Block title={edited ? 'Edited by you' : 'Proposed by Claude'} note="not solved yet" actions={actions}>
        {designs.map((design, place) => (
          <Group key={space.key(design)} gap="xs" wrap="nowrap" mih={36}>
            <SectionThumbnail section={space.section(design)} width={84} color="var(--fw-predicted)" />
            <Text size="sm" flex={1} component="div">
              {space.label(design)}
              {wishes.has(space.key(design)) && <Hint>Changed from {wishes.get(space.key(design))}</Hint>}
            </Text>
            <ActionIcon aria-label={`Edit start ${place + 1}`} onClick={() => setEditing(place)}>
              <IconPencil size={15} />
            </ActionIcon>
            <ActionIcon
              aria-label={`Drop start ${place + 1}`}
              onClick={() => change(designs.toSpliced(place, 1))}
            >
              <IconX size={15} />
            </ActionIcon>
          </Group>
        ))}
      </Block>
      {editing !== null && (
        <DesignDialog
          initial={designs[editing] ?? space.home}
          others={designs.toSpliced(editing, 1)}
          onUse={(design) => change(designs.toSpliced(editing, 1, design))}
          onClose={() => setEditing(null)}
        />
      )}
    </Blocks>
  );
}
