import { type JSX, useState } from 'react';
import { sectionOf } from '../../src-shared/campaign/subject.ts';
import { SectionDrawing } from '../chart/SectionDrawing.tsx';
import { Panel } from '../components/Panel.tsx';
import { Placeholder } from '../components/Placeholder.tsx';
import { PolarPanel } from '../workbench/polars/PolarPanel.tsx';
import { usePolars } from '../workbench/polars/use-polars.ts';
import classes from './Compare.module.css';
import type { Compared } from './compared.ts';

function withBest(campaigns: Compared[]): (Compared & { subject: number })[] {
  return campaigns.flatMap((campaign) =>
    campaign.state.best === null ? [] : { ...campaign, subject: campaign.state.best },
  );
}

export function BestSections({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const outlines = withBest(campaigns).map(({ name, color, state, subject }) => ({
    name: `#${subject + 1} of ${name}`,
    color,
    section: sectionOf(state, subject).section,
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
  const [point, setPoint] = useState(0);
  const bests = withBest(campaigns);
  const polars = usePolars(bests.map(({ id, subject }) => ({ campaign: id, subject })));
  if (bests.length === 0) return null;
  return (
    <PolarPanel designs={bests} polars={polars} point={point} onPoint={setPoint} className={classes.polars} />
  );
}
