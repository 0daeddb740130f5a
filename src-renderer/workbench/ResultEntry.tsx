import { Divider, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import type { JSX } from 'react';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { designOf, sectionOf, subjectName, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { useCampaign } from '../campaign/store/store.ts';
import { SectionThumbnail } from '../components/SectionThumbnail.tsx';
import { CorrectResult } from './manual/CorrectResult.tsx';
import { ImportResults } from './manual/ImportResults.tsx';
import { ResultForm } from './manual/ResultForm.tsx';
import { SectionFiles } from './SectionFiles.tsx';

/** Offers the geometry of each design that waits for a measurement, and takes its result. */
export function ResultEntry(): JSX.Element | null {
  const state = useCampaign(({ live }) => live);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const waiting = nextStep(state) === 'enter-baseline' ? [] : state.pending;
  const subject: Subject | undefined =
    nextStep(state) === 'enter-baseline'
      ? 'baseline'
      : (waiting.find(({ index }) => index === selected) ?? waiting.find(({ known }) => !known))?.index;
  if (subject === undefined) return null;

  const design = designOf(state, subject);
  const { name, section } = sectionOf(state, subject);
  return (
    <Stack gap="sm">
      <Group wrap="nowrap" justify="space-between">
        <div>
          <Title order={3}>Measure {subjectPhrase(subject)}</Title>
          <Text size="xs" c="dimmed" lineClamp={2}>
            {design ? designSpace(state.problem).label(design) : name}
          </Text>
        </div>
        <SectionThumbnail section={section} width={120} color="var(--fw-latest)" />
      </Group>
      {waiting.length > 1 && (
        <NativeSelect
          size="xs"
          aria-label="Waiting design"
          data={waiting.map(({ index, known }) => ({
            value: String(index),
            label: `${subjectName(index)} · ${known ? 'entered' : 'waits for its result'}`,
          }))}
          value={subject}
          onChange={({ currentTarget }) => select(Number(currentTarget.value))}
        />
      )}
      <SectionFiles subject={subject} />
      <Divider />
      <ResultForm key={subject} subject={subject} onSaved={() => select(null)} />
      <Group justify="space-between" gap={4}>
        <ImportResults />
        <CorrectResult subject={state.observations.at(-1)?.index ?? 'baseline'} />
      </Group>
    </Stack>
  );
}
