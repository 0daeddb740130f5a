import { Divider, Group, NativeSelect, Stack, Title } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { upperFirst } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { nameDesign } from '../../../src-shared/campaign/design-name.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { sectionOf, subjectName, subjectPhrase } from '../../../src-shared/campaign/subject.ts';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { blankSheet, waitingSubjects } from '../../../src-shared/formats/results-sheet.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { download } from '../../components/files.ts';
import { SectionThumbnail } from '../../components/SectionThumbnail.tsx';
import { SectionFiles } from '../panels/SectionFiles.tsx';
import { useCampaign } from '../store.ts';
import { CorrectResult } from './CorrectResult.tsx';
import { ImportResults } from './ImportResults.tsx';
import { MeasureBaseline } from './MeasureBaseline.tsx';
import { ResultForm } from './ResultForm.tsx';

/** Offers the geometry of each design that waits for a measurement, and takes its result. */
export function ResultEntry(): JSX.Element | null {
  const state = useCampaign(({ live }) => live);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const [lastSaved, setLastSaved] = useState<Subject>();
  const waiting = waitingSubjects(state);
  const subject = waiting.find((each) => each === selected) ?? waiting.at(0);
  if (subject === undefined) return null;

  const { name, section } = sectionOf(state, subject);
  const saveSheet = (): void => download(safeFileName(`${state.name} results`, 'csv'), blankSheet(state));
  return (
    <Stack gap="sm" px={12} pt={6} pb={10}>
      <Group wrap="nowrap" justify="space-between">
        <div>
          <Title order={3}>Measure {subjectPhrase(subject)}</Title>
          <Hint lineClamp={2}>{subject === 'baseline' ? name : upperFirst(nameDesign(state, subject))}</Hint>
        </div>
        <SectionThumbnail section={section} width={120} color="var(--fw-latest)" />
      </Group>
      {waiting.length > 1 && (
        <NativeSelect
          size="xs"
          aria-label="Waiting design"
          data={waiting.map((each) => ({
            value: String(each),
            label: `${subjectName(each)} · waits for its result`,
          }))}
          value={subject}
          onChange={({ currentTarget }) => select(Number(currentTarget.value))}
        />
      )}
      <SectionFiles subject={subject} />
      <Divider />
      <ResultForm
        key={subject}
        subject={subject}
        onSaved={() => {
          setLastSaved(subject);
          select(null);
        }}
      />
      <Group gap={4}>
        <QuietButton leftSection={<IconDownload size={13} />} onClick={saveSheet}>
          Blank sheet
        </QuietButton>
        <ImportResults />
        {subject !== 'baseline' && <MeasureBaseline />}
        <CorrectResult subject={lastSaved ?? state.observations.at(-1)?.index ?? 'baseline'} />
      </Group>
    </Stack>
  );
}
