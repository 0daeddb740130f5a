import { Text, UnstyledButton } from '@mantine/core';
import { type JSX, useDeferredValue, useMemo, useState } from 'react';
import { bestFirst } from '../../../src-shared/campaign/best.ts';
import { observationAt, placeAmong } from '../../../src-shared/campaign/designs.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { formatCount, formatObjective } from '../../../src-shared/format.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { Legend } from '../../chart/Legend.tsx';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';
import shared from '../workbench.module.css';
import { BrushAxis } from './BrushAxis.tsx';
import { type Brush, dimensionsOf, isBrushed } from './dimensions.ts';
import classes from './Insight.module.css';
import { Lines } from './Lines.tsx';

const MOST_LISTED = 30;
const LEADING_SHARE = 0.2;

/** Feasible designs, best first, and then the rest. */
function ranked(problem: Problem, observations: Observation[]): { feasible: number[]; others: number[] } {
  const placeOf = ({ index }: Observation): number => placeAmong(observations, index);
  return {
    feasible: bestFirst(problem, observations).map(placeOf),
    others: observations.filter(({ outcome }) => outcome.status !== 'feasible').map(placeOf),
  };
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
            <Text span inherit c={status === 'feasible' ? undefined : 'failed'}>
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
  const order = useMemo(() => ranked(problem, observations), [problem, observations]);
  const groups = useMemo(() => {
    const leading = Math.ceil(LEADING_SHARE * order.feasible.length);
    return [
      { name: 'Infeasible or no result', color: 'failed' as const, indices: order.others },
      { name: 'Feasible', color: 'neutral' as const, indices: order.feasible.slice(leading) },
      { name: 'Best fifth', color: 'best' as const, indices: order.feasible.slice(0, leading) },
    ].filter(({ indices }) => indices.length > 0);
  }, [order]);
  const strands = useMemo(
    () =>
      groups.map((group) => ({
        ...group,
        indices: group.indices.filter((index) => isBrushed(dimensions, applied, index)),
      })),
    [groups, dimensions, applied],
  );
  const focus = useMemo(
    () =>
      typeof subject === 'number' && observationAt({ observations }, subject)
        ? [
            {
              name: subjectName(subject),
              color: 'latest' as const,
              indices: [placeAmong(observations, subject)],
              bold: true,
            },
          ]
        : [],
    [subject, observations],
  );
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
        <div className={shared.column}>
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
        </div>
        <Matches indices={matches} />
      </div>
    </Panel>
  );
}
