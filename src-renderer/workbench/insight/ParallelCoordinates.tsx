import { Stack, Text, UnstyledButton } from '@mantine/core';
import { type JSX, useDeferredValue, useMemo, useState } from 'react';
import { bestFirst } from '../../../src-shared/campaign/best.ts';
import { observationAt, placeAmong } from '../../../src-shared/campaign/designs.ts';
import { breaksNoKnownLimit, type Observation } from '../../../src-shared/campaign/observation.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { formatCount, formatObjective } from '../../../src-shared/format.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { Legend } from '../../chart/Legend.tsx';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';
import { BrushAxis } from './BrushAxis.tsx';
import { type Brush, dimensionsOf, isBrushed } from './dimensions.ts';
import classes from './Insight.module.css';
import { Lines, type Strand } from './Lines.tsx';

const MOST_LISTED = 30;
const LEADING_SHARE = 0.2;

/** In drawing order. Feasible designs are listed best first. */
function groupsOf(problem: Problem, observations: Observation[]): Strand[] {
  const placeOf = ({ index }: Observation): number => placeAmong(observations, index);
  const feasible = bestFirst(problem, observations).map(placeOf);
  const unchecked = observations.filter(({ outcome }) => outcome.status === 'unchecked').map(placeOf);
  const others = observations
    .filter(({ outcome }) => outcome.status !== 'feasible' && outcome.status !== 'unchecked')
    .map(placeOf);
  const leading = Math.ceil(LEADING_SHARE * feasible.length);
  const groups: Strand[] = [
    { name: 'Infeasible or no result', color: 'failed', indices: others },
    { name: 'Stall not solved', color: 'baseline', indices: unchecked },
    { name: 'Feasible', color: 'neutral', indices: feasible.slice(leading) },
    { name: 'Best fifth', color: 'best', indices: feasible.slice(0, leading) },
  ];
  return groups.filter(({ indices }) => indices.length > 0);
}

function Matches({ indices }: { indices: number[] }): JSX.Element {
  const observations = useCampaign(({ shown }) => shown.observations);
  const select = useCampaign((campaign) => campaign.select);
  const subject = useSubject();
  const symbol = useObjectiveSymbol();
  return (
    <fieldset className={classes.matches} aria-label="Designs in the ranges">
      <Hint px="sm" pb={4}>
        {indices.length === 0 ? 'No design lies in these ranges.' : `In the ranges, best ${symbol} first`}
      </Hint>
      {indices.slice(0, MOST_LISTED).map((place) => {
        const { index, outcome } = observations[place];
        const { objective, status } = outcome;
        return (
          <UnstyledButton key={index} aria-pressed={index === subject} onClick={() => select(index)}>
            <span>{subjectName(index)}</span>
            <Text span inherit c={breaksNoKnownLimit(outcome) ? undefined : 'failed'}>
              {status !== 'feasible' && status} {objective !== null && formatObjective(objective)}
            </Text>
          </UnstyledButton>
        );
      })}
    </fieldset>
  );
}

export function ParallelCoordinates(): JSX.Element {
  const { problem, observations } = useCampaign(({ shown }) => shown);
  const subject = useSubject();
  const [brushes, setBrushes] = useState<Record<number, Brush | undefined>>({});
  const applied = useDeferredValue(brushes);
  const dimensions = useMemo(() => dimensionsOf(problem, observations), [problem, observations]);
  const groups = useMemo(() => groupsOf(problem, observations), [problem, observations]);
  const strands = useMemo(
    () =>
      groups.map((group) => ({
        ...group,
        indices: group.indices.filter((index) => isBrushed(dimensions, applied, index)),
      })),
    [groups, dimensions, applied],
  );
  const focus = useMemo((): Strand[] => {
    if (typeof subject !== 'number' || !observationAt({ observations }, subject)) return [];
    const indices = [placeAmong(observations, subject)];
    return [{ name: subjectName(subject), color: 'latest', indices, bold: true }];
  }, [subject, observations]);
  const matches = strands.toReversed().flatMap(({ indices }) => indices);
  const brushing = Object.values(applied).some(Boolean);
  const total = formatCount(observations.length, 'design');
  return (
    <Panel
      title="Parallel coordinates"
      note={
        brushing
          ? `${formatCount(matches.length)} of ${total}`
          : `${total}; drag the ends of an axis to narrow them`
      }
      actions={
        <QuietButton disabled={!brushing} onClick={() => setBrushes({})}>
          Clear the ranges
        </QuietButton>
      }
      flush
      className={classes.parallel}
    >
      <div className={classes.parallelBody}>
        <Stack gap={0}>
          <Legend series={[...groups, ...focus]} px="sm" pb={4} />
          <div className={classes.scroller}>
            <div className={classes.axes}>
              {brushing && <Lines dimensions={dimensions} strands={groups} opacity={0.14} />}
              <Lines dimensions={dimensions} strands={strands} />
              <Lines dimensions={dimensions} strands={focus} />
              {dimensions.map((dimension, place) => (
                <BrushAxis
                  key={place}
                  dimension={dimension}
                  brush={brushes[place]}
                  onBrush={(brush) => setBrushes((last) => ({ ...last, [place]: brush }))}
                />
              ))}
            </div>
          </div>
        </Stack>
        <Matches indices={matches} />
      </div>
    </Panel>
  );
}
