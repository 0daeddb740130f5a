import { Text } from '@mantine/core';
import { type JSX, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { Panel } from '../../components/Panel.tsx';
import { Empty } from '../../components/States.tsx';
import { earlierBriefAt } from '../../open-campaign/derived.ts';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { FlowPanel } from '../../open-campaign/flow/FlowPanel.tsx';
import { GivenUp } from '../../open-campaign/flow/GivenUp.tsx';
import { PressurePanel } from '../../open-campaign/panels/PressurePanel.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';
import { Bench } from '../Bench.tsx';
import { PolarPanel } from '../polars/PolarPanel.tsx';
import { usePolars } from '../polars/use-polars.ts';
import { SubjectPicker } from '../SubjectPicker.tsx';
import shared from '../workbench.module.css';
import classes from './Analysis.module.css';
import { Files } from './Files.tsx';
import { LimitsPanel } from './LimitsPanel.tsx';
import { PointsPanel } from './PointsPanel.tsx';
import { ShapePanels } from './ShapePanels.tsx';

/** The one that was picked, else the baseline, the best or the first: never the design itself. */
function referenceOf(state: CampaignState, subject: Subject, picked: Subject | null): Subject | null {
  const { problem, observations, pending, best } = state;
  const exists = (each: Subject): boolean =>
    each === 'baseline' ? problem.shape.baseline !== undefined : each < observations.length + pending.length;
  return (
    [picked, 'baseline' as const, best, 0].find(
      (each) => each !== null && each !== subject && exists(each),
    ) ?? null
  );
}

function Comparison({ subject }: { subject: Subject }): JSX.Element {
  const campaign = useCampaign(({ id }) => id);
  const state = useCampaign(({ shown }) => shown);
  const select = useCampaign(({ select }) => select);
  const idle = useCampaign(({ cursor, running }) => cursor === null && running === null);
  const [picked, pick] = useState<Subject | null>(null);
  const [point, setPoint] = useState(0);
  const { problem } = state;
  const reference = referenceOf(state, subject, picked);
  const pair: Drawn[] = [subject, ...(reference === null ? [] : [reference])].map((each, place) => ({
    subject: each,
    name: each === state.best ? `Best ${subjectName(each)}` : subjectName(each),
    color: place > 0 ? 'baseline' : each === state.best ? 'best' : 'latest',
  }));
  const seq = useCampaign(earlierBriefAt);
  const polars = usePolars(
    pair.map((each) => ({ campaign, subject: each.subject, seq })),
    idle && evaluatorOf(problem).sweeps && subject === state.best,
  );
  const notes = state.notes.flatMap(({ design, text }) => (design === subject ? text : [])).join('\n');
  return (
    <>
      <div className={shared.toolbar}>
        <SubjectPicker label="Design" value={subject} onChange={select} />
        <SubjectPicker label="against" value={reference} onChange={pick} />
        {notes && (
          <Text size="xs" flex="1 1 0" truncate title={notes}>
            <b>Noted:</b> {notes}
          </Text>
        )}
        <Files subject={subject} point={point} onPoint={setPoint} polars={polars} />
      </div>
      <div className={classes.panels}>
        <ShapePanels pair={pair} point={point} className={classes.sections} />
        <PressurePanel drawn={pair.toReversed()} point={point} onPoint={setPoint} />
        <PointsPanel pair={pair} className={classes.points} />
        <LimitsPanel subject={subject} className={classes.limits} />
        <PolarPanel
          designs={pair.map((each) => ({ ...each, state }))}
          polars={polars}
          point={point}
          onPoint={setPoint}
          className={classes.polars}
        />
        <FlowPanel drawn={pair.toReversed()} point={point} onPoint={setPoint} className={classes.flow} />
        {subject === state.best && problem.shape.baseline && (
          <Panel title="What it gave up" note="against the baseline" scroll className={classes.givenUp}>
            <GivenUp most={Number.POSITIVE_INFINITY} />
          </Panel>
        )}
      </div>
    </>
  );
}

export function Analysis(): JSX.Element {
  const subject = useSubject();
  return (
    <Bench className={subject === null ? '' : classes.analysis}>
      {subject === null ? (
        <Empty
          title="No design to analyse yet"
          hint="The first ones appear here as soon as they are chosen in Steer."
        />
      ) : (
        <Comparison subject={subject} />
      )}
    </Bench>
  );
}
