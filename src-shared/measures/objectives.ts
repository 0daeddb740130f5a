import { uniqBy } from 'es-toolkit';
import { namesOf } from './measure.ts';
import { POINT_MEASURES, type PointMeasure, type PointMeasureName } from './point.ts';
import { SHAPE_MEASURES, type ShapeMeasure, type ShapeMeasureName } from './shape.ts';

const MEASURES = { ...POINT_MEASURES, ...SHAPE_MEASURES };

export interface Goal {
  measure: PointMeasure | ShapeMeasure;
  /** 1 when more is better, -1 when less is. */
  direction: 1 | -1;
  /** As the form offers it. */
  label: string;
  /** What it is called when each point's value is divided by the baseline's, as it is where there is one. */
  relative?: { label: string; symbol: string };
  /** What a language model is told of its physics. */
  guide?: string;
}

const DRAG_GUIDE =
  'At a given lift, drag falls as the laminar runs lengthen, and rises with laminar separation bubbles and with a steep pressure recovery.';

const NAMED = {
  'min-drag': {
    measure: MEASURES.cd,
    direction: -1,
    label: 'Least drag, CD',
    relative: { label: 'Drag relative to the baseline', symbol: 'CD/CD₀' },
    guide: DRAG_GUIDE,
  },
  'min-absolute-drag': {
    measure: MEASURES.cd,
    direction: -1,
    label: 'Least drag, CD itself',
    guide: DRAG_GUIDE,
  },
  'max-lift-to-drag': {
    measure: MEASURES.liftToDrag,
    direction: 1,
    label: 'Best glide, L/D',
    guide:
      'Most changes move CL and CD the same way. Only their ratio counts, so weigh the relative change of one against that of the other.',
  },
  'max-endurance': {
    measure: MEASURES.endurance,
    direction: 1,
    label: 'Best endurance, CL^1.5/CD',
    guide:
      'CL^1.5 / CD rewards lift more than CL / CD does, so it peaks at a higher lift, nearer to separation.',
  },
  'max-lift': {
    measure: MEASURES.cl,
    direction: 1,
    label: 'Most lift, CL',
    guide:
      'Lift grows with camber and angle until the upper surface separates, at the nose or from the trailing edge.',
  },
} satisfies Record<string, Goal>;

export type Objective = keyof typeof NAMED | `${'min' | 'max'}-${PointMeasureName | ShapeMeasureName}`;

/** Any other measure is an objective with `min-` or `max-` before its name. */
const others = uniqBy(namesOf(MEASURES), (name) => MEASURES[name]).flatMap((name) => {
  const measure = MEASURES[name];
  if (Object.values(NAMED).some((goal) => goal.measure === measure)) return [];
  return (measure.better ? [measure.better] : ([1, -1] as const)).map((direction): [string, Goal] => [
    `${direction > 0 ? 'max' : 'min'}-${name}`,
    { measure, direction, label: `${measure.label}, as ${direction > 0 ? 'high' : 'low'} as can be` },
  ]);
});

export const OBJECTIVES = { ...NAMED, ...Object.fromEntries(others) } as Record<Objective, Goal>;

/** Those that most jobs have. */
export const NAMED_OBJECTIVES: Objective[] = namesOf(NAMED);

/** Those that a point can have as its own. */
export const POINT_OBJECTIVES = namesOf(OBJECTIVES).filter((name) => 'needs' in OBJECTIVES[name].measure);
