import { Divider, Modal, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { JSX } from 'react';
import { measurableSubjects } from '../../../src-shared/formats/results-sheet.ts';
import { QuietButton } from '../../components/controls.tsx';
import { SectionFiles } from '../panels/SectionFiles.tsx';
import { useCampaign } from '../store.ts';
import { ResultForm } from './ResultForm.tsx';

/** Shown while a baseline that the campaign does not wait for has no result, and not in replay. */
export function MeasureBaseline(): JSX.Element | null {
  const isOpen = useCampaign(
    ({ live, cursor }) => cursor === null && measurableSubjects(live).includes('baseline'),
  );
  const [opened, dialog] = useDisclosure();
  if (!isOpen) return null;
  return (
    <>
      <QuietButton onClick={dialog.open}>Measure the baseline…</QuietButton>
      <Modal opened={opened} onClose={dialog.close} title="Measure the baseline">
        <Stack gap="sm">
          <SectionFiles subject="baseline" />
          <Divider />
          <ResultForm subject="baseline" onSaved={dialog.close} />
        </Stack>
      </Modal>
    </>
  );
}
