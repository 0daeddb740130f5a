import { type JSX, useState } from 'react';
import { conditionsOf, evaluationOf, sectionOf } from '../../src-shared/campaign/subject.ts';
import { SectionDrawing } from '../chart/SectionDrawing.tsx';
import { Panel } from '../components/Panel.tsx';
import { Placeholder } from '../components/Placeholder.tsx';
import { describeFlow } from '../open-campaign/subjects.ts';
import { PointPicker } from '../workbench/PointPicker.tsx';
import { PolarPanel } from '../workbench/polars/PolarPanel.tsx';
import { usePolars } from '../workbench/polars/use-polars.ts';
import classes from './Compare.module.css';
import type { Compared } from './compared.ts';

function withBest(campaigns: Compared[]): (Compared & { best: number })[] {
  return campaigns.flatMap((campaign) =>
    campaign.state.best === null ? [] : { ...campaign, best: campaign.state.best },
  );
}

export function BestSections({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const outlines = withBest(campaigns).map(({ name, color, state, best }) => ({
    name: `#${best + 1} of ${name}`,
    color,
    section: sectionOf(state, best).section,
  }));
  return (
    <Panel title="Best sections">
      {outlines.length > 0 ? (
        <SectionDrawing label="The best section of each campaign, overlaid" outlines={outlines.reverse()} />
      ) : (
        <Placeholder>No campaign has a best design yet.</Placeholder>
      )}
    </Panel>
  );
}

export function BestPolars({ campaigns }: { campaigns: Compared[] }): JSX.Element | null {
  const [picked, pick] = useState(0);
  const bests = withBest(campaigns);
  const polars = usePolars(bests.map(({ id, best }) => ({ campaign: id, subject: best })));
  if (bests.length === 0) return null;
  const { problem } = bests[0].state;
  const point = Math.min(picked, problem.points.length - 1);
  const designs = bests.map(({ name, color, state, best }) => ({
    name,
    color,
    problem: state.problem,
    conditions: conditionsOf(state, best),
    evaluation: evaluationOf(state, best),
  }));
  const flows = designs.map(({ conditions }) =>
    describeFlow(conditions[Math.min(point, conditions.length - 1)]),
  );
  const alike = new Set(flows).size === 1;
  return (
    <PolarPanel
      designs={
        alike
          ? designs
          : designs.map((design, place) => ({ ...design, name: `${flows[place]}: ${design.name}` }))
      }
      polars={polars}
      point={point}
      note={alike ? `of the best designs, at ${flows[0]}` : 'of the best designs, each in its own flow'}
      actions={<PointPicker problem={problem} value={point} onChange={pick} />}
      className={classes.polars}
    />
  );
}
