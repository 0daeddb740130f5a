import { type JSX, useState } from 'react';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { SectionDrawing } from '../../chart/SectionDrawing.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { type Drawn, drawnSubjects, outlinesOf } from '../../open-campaign/drawn.ts';
import { PressurePanel } from '../../open-campaign/panels/PressurePanel.tsx';
import { rowOf } from '../../open-campaign/rows.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useNextDesign } from '../review/live-shortlist.tsx';

function SectionPanel({ drawn, point }: { drawn: Drawn[]; point: number }): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const space = useSpace();
  const next = useNextDesign();
  const focus = drawn.at(-1);
  const outlines = outlinesOf(shown, drawn, point);
  if (next) {
    const { section } = space.cases(next)[point];
    outlines.unshift({ name: 'Next', section, color: 'predicted', dashed: true });
  }
  return (
    <Panel
      title="Section"
      note={focus && `${subjectName(focus.subject)} ·  ${rowOf(shown, focus.subject).label}`}
    >
      {outlines.length > 0 ? (
        <SectionDrawing outlines={outlines} live />
      ) : (
        <Placeholder>The latest and the best section will be drawn here.</Placeholder>
      )}
    </Panel>
  );
}

/** The outlines and their pressures, at one operating point: a flap stands as it does there. */
export function ShapePanels(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const [point, setPoint] = useState(0);
  const drawn = drawnSubjects(shown, selected);
  return (
    <>
      <SectionPanel drawn={drawn} point={point} />
      <PressurePanel drawn={drawn} point={point} onPoint={setPoint} live />
    </>
  );
}
