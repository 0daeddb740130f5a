import type { JSX } from 'react';
import { evaluationOf, sectionOf } from '../../../src-shared/campaign/subject.ts';
import { curvatureFigure } from '../../../src-shared/figure/section.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { Plot } from '../../chart/Plot.tsx';
import { SectionDrawing } from '../../chart/SectionDrawing.tsx';
import { Panel } from '../../components/Panel.tsx';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { describeShape } from '../describe-shape.ts';

interface ShapePanelsProps {
  pair: Drawn[];
  point: number;
  className: string;
}

export function ShapePanels({ pair, point, className }: ShapePanelsProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const outlines = pair.map(({ subject, name, color }, place) => ({
    name,
    color,
    section: sectionOf(state, subject, point).section,
    dashed: subject !== 'baseline' && !evaluationOf(state, subject),
    filled: place === 0,
    camberLine: true,
  }));
  const flap = state.problem.shape.flap ? `; flap as at ${pointTitle(state.problem, point)}` : '';
  const note = `${pair[0].name}: ${describeShape(sectionOf(state, pair[0].subject).section)}${flap}`;
  const neutral = pair.map((each) => ({ ...each, section: sectionOf(state, each.subject).section }));
  return (
    <>
      <Panel title="Sections" note={note} className={className}>
        <SectionDrawing
          label={`Outlines of ${pair.map(({ name }) => name).join(' and ')}`}
          outlines={outlines.reverse()}
        />
      </Panel>
      <Panel title="Curvature" note="upper solid, lower dotted" flush>
        <Plot figure={curvatureFigure(neutral.reverse())} />
      </Panel>
    </>
  );
}
