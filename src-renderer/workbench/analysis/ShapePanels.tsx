import type { JSX } from 'react';
import { sectionOf } from '../../../src-shared/campaign/subject.ts';
import { curvatureFigure } from '../../../src-shared/figure/section.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { Plot } from '../../chart/Plot.tsx';
import { SectionDrawing } from '../../chart/SectionDrawing.tsx';
import { Panel } from '../../components/Panel.tsx';
import { type Drawn, outlinesOf } from '../../open-campaign/drawn.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { describeShape } from '../describe-shape.ts';

interface ShapePanelsProps {
  pair: Drawn[];
  point: number;
  className: string;
}

export function ShapePanels({ pair, point, className }: ShapePanelsProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const drawn = pair.toReversed();
  const outlines = outlinesOf(state, drawn, point).map((outline) => ({ ...outline, camberLine: true }));
  const flap = state.problem.shape.flap ? `; flap as at ${pointTitle(state.problem, point)}` : '';
  const note = `${pair[0].name}: ${describeShape(sectionOf(state, pair[0].subject).section)}${flap}`;
  return (
    <>
      <Panel title="Sections" note={note} className={className}>
        <SectionDrawing outlines={outlines} />
      </Panel>
      <Panel title="Curvature" note="upper solid, lower dotted" flush>
        <Plot figure={curvatureFigure(outlinesOf(state, drawn))} />
      </Panel>
    </>
  );
}
