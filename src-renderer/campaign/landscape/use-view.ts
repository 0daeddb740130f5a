import { useMemo, useState } from 'react';
import type { Point } from '../../../src-shared/airfoil/section.ts';
import { bestFirst } from '../../../src-shared/campaign/best.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { roundShown, useSpace, valueOn } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { framedOn, panned, type View, zoomed } from './view.ts';

/** The poor results of a wide first search would shrink the good ones to a speck. */
const MOST_RESULTS_FRAMED = 12;

export interface ViewControl {
  view: View;
  /** Without a point, about the reference design while that is in view. */
  zoom(factor: number, about?: Point): void;
  /** By so much of each axis's own unit. */
  pan(by: Point): void;
  /** Frames the region and the results again. Null while they are framed. */
  reset: (() => void) | null;
}

/** A draft of the region is left out, or the frame would move under a drag. */
function useFramed(axes: [Axis, Axis], reference: Observation): View {
  const space = useSpace();
  const round = useCampaign(roundShown);
  const problem = useCampaign(({ shown }) => shown.problem);
  const observations = useCampaign(({ shown }) => shown.observations);
  const leaders = useMemo(() => {
    const feasible = bestFirst(problem, observations);
    return (feasible.length > 1 ? feasible : observations.toReversed()).slice(0, MOST_RESULTS_FRAMED);
  }, [problem, observations]);
  const region = round ? beliefOf(round).region : {};
  return axes.map((axis) => {
    const values = [reference, ...leaders].map(({ design }) => valueOn(space, design, axis.name));
    const { min = axis.min, max = axis.max } = region[axis.name] ?? {};
    // A bound at the end of its axis leaves that side open.
    return framedOn(axis, [...values, ...[min, max].filter((end) => end > axis.min && end < axis.max)]);
  }) as View;
}

/** The landscape follows the region and the results until the expert zooms or pans it. */
export function useView(axes: [Axis, Axis], reference: Observation): ViewControl {
  const framed = useFramed(axes, reference);
  const plane = axes.map(({ name }) => name).join();
  const [chosen, choose] = useState<{ plane: string; view: View } | null>(null);
  const view = chosen?.plane === plane ? chosen.view : framed;
  const change = (move: (axis: Axis, side: number) => View[number]): void =>
    choose({ plane, view: axes.map(move) as View });
  const space = useSpace();
  const place = axes.map(({ name }) => valueOn(space, reference.design, name));
  const pivot = view.every(([from, to], side) => place[side] >= from && place[side] <= to)
    ? place
    : undefined;
  return {
    view,
    zoom: (factor, about) =>
      change((axis, side) => zoomed(axis, view[side], factor, (about ?? pivot)?.[side])),
    pan: (by) => change((axis, side) => panned(axis, view[side], by[side])),
    reset: view === framed ? null : () => choose(null),
  };
}
