import type { Column } from '../figure/table.ts';
import { formatFixed, formatOfChord } from '../format.ts';
import { formatMeasure } from '../measures/measure.ts';
import { OUTPUTS } from '../measures/point.ts';
import { type BoundaryLayer, type FlowFeatures, flowFeatures, type SurfaceFeatures } from './layer.ts';

/** Transition behind this leaves no turbulent flow to speak of. */
export const LAMINAR_THROUGHOUT = 0.995;
/** Ahead of this, a station needs a decimal. */
const NOSE = 0.1;

function station(x: number): string {
  return formatOfChord(x, x < NOSE ? 1 : 0);
}

/** Such as "laminar bubble from 17 % c to 31 % c, transition at 30 % c". */
export function describeSurface({ transition, bubbles, separation }: SurfaceFeatures): string {
  const laminarity = (laminar: boolean): string => (laminar ? 'laminar' : 'turbulent');
  const events = [
    ...bubbles.map(({ from, to, laminar }) => ({
      x: from,
      words: `${laminarity(laminar)} bubble from ${station(from)} to ${station(to)}`,
    })),
    ...(separation
      ? [
          {
            x: separation.from,
            words: `${laminarity(separation.laminar)} separation at ${station(separation.from)}`,
          },
        ]
      : []),
    ...(transition < LAMINAR_THROUGHOUT
      ? [{ x: transition, words: `transition at ${station(transition)}` }]
      : []),
  ];
  return (
    events
      .sort((one, other) => one.x - other.x)
      .map(({ words }) => words)
      .join(', ') || 'laminar to the tail'
  );
}

/** The parts of the drag, and what happens on each surface. */
export function layerColumns<Row extends { layer: BoundaryLayer }>(): (Column<Row> & { title: string })[] {
  const drag = (title: string, hint: string, read: (features: FlowFeatures) => number) => ({
    title,
    hint,
    cell: ({ layer }: Row) => formatMeasure(OUTPUTS.cd, read(flowFeatures(layer))),
  });
  const bySurface = "CD shared by each surface's momentum loss at the tail (Squire and Young)";
  return [
    { title: 'CL', cell: ({ layer }) => formatFixed(layer.cl, 2) },
    { title: 'CD', cell: ({ layer }) => formatMeasure(OUTPUTS.cd, layer.cd) },
    drag('Friction', 'The drag of skin friction', ({ frictionDrag }) => frictionDrag),
    drag('Pressure', 'CD less the skin friction', ({ pressureDrag }) => pressureDrag),
    drag('Upper', bySurface, ({ upper }) => upper.drag),
    drag('Lower', bySurface, ({ lower }) => lower.drag),
    { title: 'Upper surface', words: true, cell: ({ layer }) => describeSurface(flowFeatures(layer).upper) },
    { title: 'Lower surface', words: true, cell: ({ layer }) => describeSurface(flowFeatures(layer).lower) },
  ];
}
