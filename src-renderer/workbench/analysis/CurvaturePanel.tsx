import type { JSX } from 'react';
import { sectionOf } from '../../../src-shared/campaign/subject.ts';
import { curvatureFigure } from '../../../src-shared/figure/section.ts';
import { Plot } from '../../chart/Plot.tsx';
import { Panel } from '../../components/Panel.tsx';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { useCampaign } from '../../open-campaign/store.ts';

export function CurvaturePanel({ pair }: { pair: Drawn[] }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const outlines = pair.map((each) => ({ ...each, section: sectionOf(state, each.subject).section }));
  return (
    <Panel title="Curvature" note="upper solid, lower dotted" flush>
      <Plot figure={curvatureFigure(outlines.reverse())} />
    </Panel>
  );
}
