import { extent } from 'd3-array';
import type { JSX, ReactNode } from 'react';
import { deflectFlap } from '../../../src-shared/airfoil/flap.ts';
import type { Section } from '../../../src-shared/airfoil/section.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { bestOrNearest, rankName } from '../../../src-shared/campaign/nearest.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { sectionOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { flowMarks } from '../../../src-shared/figure/layer.ts';
import { magnification, magnified, type Outline, sectionFigure } from '../../../src-shared/figure/section.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Panel } from '../../components/Panel.tsx';
import type { FlowCurve } from '../../open-campaign/flow/use-flow.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import type { Challenger } from './challenger.ts';
import classes from './Shape.module.css';

/** Drawn as far from the best as makes its change plain; true to shape while there is no best. */
function challengerOutline(state: CampaignState, { design, ...style }: Challenger, point: number): Outline {
  const space = designSpace(state.problem);
  const [from, to] = [bestOrNearest(state)?.design ?? design, design].map(space.surfaces);
  const factor = magnification(from, [to]);
  return {
    ...style,
    name: factor > 1 ? `${style.name}, change × ${factor}` : style.name,
    section: deflectFlap(magnified(from, to, factor), space.conditions(design)[point].flap),
  };
}

/** Of the chord: room above and below for a magnified change, so that the scale holds still. */
const ROOM = 0.022;

interface ChangePanelProps {
  point: number;
  challenger: Challenger | null;
  /** Its transition, bubbles and separation are marked. */
  flow: FlowCurve | undefined;
  actions: ReactNode;
}

/** The best section over the baseline, with the challenger's change from it magnified. */
export function ChangePanel({ point, challenger, flow, actions }: ChangePanelProps): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const best = bestOrNearest(shown);
  const shapeOf = (subject: Subject): Section => sectionOf(shown, subject, point).section;
  const solid: Outline[] = [
    { name: 'Baseline', color: 'baseline', faint: true, section: shapeOf('baseline') },
  ];
  if (best) solid.push({ name: rankName(shown), color: 'best', filled: true, section: shapeOf(best.index) });
  const changed = challenger && challengerOutline(shown, challenger, point);
  const figure = sectionFigure(changed ? [...solid, changed] : solid);
  const marks = flow
    ? flowMarks(changed && flow.subject === challenger.index ? changed.section : flow.section, flow)
    : [];
  const heights = ({ section }: Outline): number[] => section.map(([, y]) => y);
  const [lowest = 0, highest = 0] = extent([
    ...solid.flatMap(heights).flatMap((y) => [y - ROOM, y + ROOM]),
    ...(changed ? heights(changed) : []),
  ]);
  const series = [...figure.series, ...marks];
  return (
    <Panel
      title="Section"
      note={best && `${subjectName(best.index)} · ${designSpace(shown.problem).label(best.design)}`}
      actions={actions}
      flush
    >
      <div className={classes.section}>
        <Chart figure={{ ...figure, y: { ...figure.y, span: [lowest, highest] }, series, compact: true }} />
        <Legend series={[...marks, ...figure.series]} />
      </div>
    </Panel>
  );
}
