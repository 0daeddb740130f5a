import { Stack, Text } from '@mantine/core';
import { type JSX, memo } from 'react';
import { formatOfChord } from '../../src-shared/format.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { SectionDrawing } from '../chart/SectionDrawing.tsx';
import { Panel } from '../components/Panel.tsx';
import { Empty } from '../components/States.tsx';
import { Facts } from './Facts.tsx';
import { previewFacts } from './preview-facts.ts';
import { previewOutlines } from './preview-outlines.ts';

/** A fit further off than this, as a fraction of the chord, starts the search from a visibly other shape. */
const POOR_FIT = 0.002;

function Preview({ problem }: { problem: Problem }): JSX.Element {
  const space = designSpace(problem);
  const { shape } = problem;
  const fit = FAMILIES[shape.family].fit?.(shape);
  const facts = previewFacts(problem, space);
  if (fit)
    facts.push([
      `${fit.name} error`,
      `${formatOfChord(fit.maxError, 3)} at most, ${formatOfChord(fit.rmsError, 3)} RMS`,
    ]);
  return (
    <Stack gap="sm">
      <SectionDrawing
        label="The section and its bounds"
        outlines={previewOutlines(problem, space, fit ? 'Start of the search' : space.label(space.home))}
        height="clamp(170px, 24vh, 240px)"
      />
      <Facts facts={facts} />
      {fit && fit.maxError > POOR_FIT && (
        <Text size="xs" c="region">
          The fit is visibly off the baseline. A higher order follows it more closely.
        </Text>
      )}
    </Stack>
  );
}

interface PreviewPanelProps {
  /** The last problem that had no fault. */
  problem: Problem | null;
  outOfDate: boolean;
}

export const PreviewPanel = memo(function PreviewPanel({
  problem,
  outOfDate,
}: PreviewPanelProps): JSX.Element {
  return (
    <Panel title="Preview" note={problem && outOfDate && 'As it was before the marked faults'} scroll>
      {problem ? (
        <Preview problem={problem} />
      ) : (
        <Empty title="Nothing to draw yet" hint="Mend the marked fields to see the section." />
      )}
    </Panel>
  );
});
