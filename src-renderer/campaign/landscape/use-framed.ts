import { extent, tickStep } from 'd3-array';
import { useMemo } from 'react';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { roundShown, useSpace, valueOn } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

/** The frame's ends lie on about this many steps of the axis, so that it seldom moves. */
const STEPS = 20;

function around(axis: Axis, values: number[]): [number, number] {
  const [low = axis.min, high = axis.max] = extent(values);
  const step = tickStep(axis.min, axis.max, STEPS);
  return [
    Math.max(axis.min, tidy(step * Math.floor(low / step - 1))),
    Math.min(axis.max, tidy(step * Math.ceil(high / step + 1))),
  ];
}

/**
 * A free form's features can reach far beyond any useful section, so their axes are cut to the baseline,
 * the reference and the region. A draft of the region is left out, or the frame would move under a drag.
 */
export function useFramed(axes: [Axis, Axis], reference: Observation | null): [Axis, Axis] {
  const space = useSpace();
  const round = useCampaign(roundShown);
  const region = round ? beliefOf(round).region : {};
  const [across, up] = axes.map((axis) => {
    if (axis.kind !== 'feature') return [axis.min, axis.max];
    const values = [space.home, reference?.design ?? space.home].map((design) =>
      valueOn(space, design, axis.name),
    );
    const bounds = region[axis.name];
    return around(axis, bounds ? [...values, bounds.min, bounds.max] : values);
  });
  const [[left, right], [bottom, top]] = [across, up];
  return useMemo(
    () => [
      left < right ? { ...axes[0], min: left, max: right } : axes[0],
      bottom < top ? { ...axes[1], min: bottom, max: top } : axes[1],
    ],
    [axes, left, right, bottom, top],
  );
}
