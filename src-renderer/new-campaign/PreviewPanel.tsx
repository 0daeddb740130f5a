import { Stack, Text } from '@mantine/core';
import { Fragment, type JSX, memo } from 'react';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import { formatAxisValue, formatCount, formatOfChord } from '../../src-shared/format.ts';
import type { DesignSpace } from '../../src-shared/problem/design.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import { describeObjective, direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { SectionDrawing } from '../chart/SectionDrawing.tsx';
import { Panel } from '../components/Panel.tsx';
import { Empty } from '../components/States.tsx';
import classes from './form.module.css';
import { previewOutlines } from './preview-outlines.ts';

/** A fit further off than this, as a fraction of the chord, starts the search from a visibly other shape. */
const POOR_FIT = 0.002;
const SHOWN_FEATURES = ['thickness', 'camber'];

function factsOf(problem: Problem, space: DesignSpace): [string, string][] {
  const { variables, features, gridSize, baseline } = space;
  const size = gridSize === null ? 'continuous' : formatCount(gridSize, 'design');
  const { symbol } = describeObjective(problem);
  const facts: [string, string][] = [
    ['Objective', `${direction(problem) > 0 ? 'Maximize' : 'Minimize'} ${symbol}`],
    ['Search space', `${formatCount(variables.length, 'variable')}, ${size}`],
    ...features
      .filter(({ name }) => SHOWN_FEATURES.includes(name))
      .map((axis): [string, string] => [
        `${axis.label} within reach`,
        `${formatAxisValue({ ...axis, unit: '' }, axis.min)} to ${formatAxisValue(axis, axis.max)}`,
      ]),
  ];
  if (!baseline) return facts;
  const { thickness, thicknessPosition, camber, camberPosition } = measureShape(baseline.surfaces);
  return [
    ...facts,
    ['Baseline thickness', `${formatOfChord(thickness, 2)} at ${formatOfChord(thicknessPosition, 0)}`],
    [
      'Baseline camber',
      camber === 0 ? 'None' : `${formatOfChord(camber, 2)} at ${formatOfChord(camberPosition, 0)}`,
    ],
  ];
}

function Preview({ problem }: { problem: Problem }): JSX.Element {
  const space = designSpace(problem);
  const { shape } = problem;
  const fit = FAMILIES[shape.family].fit?.(shape);
  const facts = factsOf(problem, space);
  if (fit)
    facts.push([
      `${fit.name} error`,
      `${formatOfChord(fit.maxError, 3)} at most, ${formatOfChord(fit.rmsError, 3)} RMS`,
    ]);
  return (
    <Stack gap="sm">
      <SectionDrawing
        label="The section and its bounds"
        outlines={previewOutlines(problem, space, fit?.name ?? space.label(space.home))}
        height="clamp(170px, 24vh, 240px)"
      />
      <dl className={classes.facts}>
        {facts.map(([term, value]) => (
          <Fragment key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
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
