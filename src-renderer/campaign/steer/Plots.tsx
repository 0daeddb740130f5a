import { type JSX, useState } from 'react';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { frictionFigure, shapeFactorFigure } from '../../../src-shared/figure/layer.ts';
import { FAMILIES } from '../../../src-shared/problem/families.ts';
import { Tabbed } from '../../components/Tabbed.tsx';
import { drawnSubjects } from '../../open-campaign/drawn.ts';
import { useFlow } from '../../open-campaign/flow/use-flow.tsx';
import { PointPicker } from '../../open-campaign/panels/PointPicker.tsx';
import { PressurePanel } from '../../open-campaign/panels/PressurePanel.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Landscape } from '../landscape/Landscape.tsx';
import { Progress } from '../progress/Progress.tsx';
import { ChangePanel } from '../shape/ChangePanel.tsx';
import { useChallenger } from '../shape/challenger.ts';
import { DragPolar } from '../shape/DragPolar.tsx';
import { LayerPanel } from '../shape/LayerPanel.tsx';
import { ShapePanels } from '../shape/ShapePanels.tsx';
import { Tradeoff } from '../tradeoff/Tradeoff.tsx';
import classes from './Steer.module.css';

/** Three views of one comparison, at one operating point. */
function Comparison(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const challenger = useChallenger();
  const [picked, setPoint] = useState(0);
  // The brief may since have lost that point.
  const point = picked < shown.problem.points.length ? picked : 0;
  const drawn = drawnSubjects(shown, selected ?? bestOrNearest(shown)?.index ?? null);
  const flow = useFlow(drawn, point);
  const pickers = (
    <>
      {flow.picker}
      <PointPicker problem={shown.problem} value={point} onChange={setPoint} />
    </>
  );
  const flowTabs = {
    Pressure: <PressurePanel drawn={drawn} point={point} live />,
    Cf: <LayerPanel title="Cf" flow={flow} figureOf={frictionFigure} />,
    H: <LayerPanel title="H" flow={flow} figureOf={shapeFactorFigure} />,
  };
  return (
    <>
      <ChangePanel point={point} challenger={challenger} flow={flow.curves.at(-1)} actions={pickers} />
      <div className={classes.pair}>
        <DragPolar point={point} challenger={challenger} />
        <Tabbed label="The flow" tabs={flowTabs} />
      </div>
    </>
  );
}

/** A free form's designs differ by little, so its section and flow take the room that a grid gives its landscape. */
export function Plots(): JSX.Element {
  const isFreeForm = useCampaign(({ shown }) => FAMILIES[shown.problem.shape.family].freeForm);
  return isFreeForm ? (
    <div className={classes.plots} data-free-form>
      <Comparison />
      <Tabbed
        label="The search"
        tabs={{ Landscape: <Landscape />, 'Trade-off': <Tradeoff />, 'Best so far': <Progress /> }}
      />
    </div>
  ) : (
    <div className={classes.plots}>
      <div className={classes.pair}>
        <ShapePanels />
      </div>
      <Tabbed label="The search" tabs={{ Landscape: <Landscape />, 'Trade-off': <Tradeoff /> }} />
      <Progress />
    </div>
  );
}
