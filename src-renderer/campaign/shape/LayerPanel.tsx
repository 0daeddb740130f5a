import type { JSX } from 'react';
import type { Figure } from '../../../src-shared/figure/figure.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import type { FlowCurve, FlowInView } from '../../open-campaign/flow/use-flow.tsx';

interface LayerPanelProps {
  title: string;
  flow: FlowInView;
  figureOf: (curves: FlowCurve[]) => Figure;
}

/** One figure of the boundary layer, in the colours of the section above it. */
export function LayerPanel({
  title,
  flow: { curves, note, whyNone },
  figureOf,
}: LayerPanelProps): JSX.Element {
  return (
    <Panel title={title} note={note} flush>
      {curves.length > 0 ? (
        <Chart figure={dottedBelow(figureOf(curves))} />
      ) : (
        <Placeholder>{whyNone}</Placeholder>
      )}
    </Panel>
  );
}

/** There is no room for a legend. */
function dottedBelow(figure: Figure): Figure {
  return { ...figure, x: { ...figure.x, title: `${figure.x.title}; lower surface dotted` } };
}
