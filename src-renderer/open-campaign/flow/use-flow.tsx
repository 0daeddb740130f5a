import { NativeSelect } from '@mantine/core';
import { minBy } from 'es-toolkit';
import { type JSX, type ReactNode, useState } from 'react';
import type { Section } from '../../../src-shared/airfoil/section.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { evaluationOf, sectionOf } from '../../../src-shared/campaign/subject.ts';
import { isTrusted } from '../../../src-shared/flow.ts';
import { formatFixed, formatPercent } from '../../../src-shared/format.ts';
import {
  type BoundaryLayer,
  flowFeatures,
  middleLayer,
  type PointLayers,
} from '../../../src-shared/layer/layer.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { InlineButton } from '../../components/controls.tsx';
import type { Drawn } from '../drawn.ts';
import { useCampaign } from '../store.ts';
import { type Layers, useLayers } from './use-layers.ts';

export type FlowCurve = Drawn & { layer: BoundaryLayer; layers: PointLayers; section: Section };

export interface FlowInView {
  /** The last is in focus. None while its boundary layer is not known. */
  curves: FlowCurve[];
  /** How the drag divides. */
  note: string | null;
  /** Chooses the place in a band. */
  picker: JSX.Element | null;
  whyNone: ReactNode;
}

function whyNone(
  state: CampaignState,
  focus: Drawn | undefined,
  point: number,
  { isBusy, error, solve }: Layers,
  isTried: boolean,
): ReactNode {
  const result = focus && evaluationOf(state, focus.subject)?.points[point];
  if (!focus || !result) return 'The flow appears once a design is solved.';
  if (isTried)
    return isTrusted(result)
      ? 'XFOIL gave no boundary layer here that agrees with the result.'
      : `${focus.name} has no result to trust here.`;
  if (isBusy) return 'Solving the boundary layer…';
  if (!solve) return 'No boundary layer is stored for this design, and replay solves nothing.';
  return (
    <>
      {error ?? 'No boundary layer is stored for this design.'}{' '}
      <InlineButton onClick={solve}>Solve it with XFOIL</InlineButton>
    </>
  );
}

function dragSplit(layer: BoundaryLayer): string {
  const { frictionDrag, pressureDrag } = flowFeatures(layer);
  const share = (drag: number): string => formatPercent(drag / layer.cd).replace(' ', '\u00a0');
  return `drag is ${share(frictionDrag)} friction, ${share(pressureDrag)} pressure`;
}

/** The boundary layers of some sections at one operating point, and at one place of its band. The last is in focus. */
export function useFlow(drawn: Drawn[], point: number): FlowInView {
  const state = useCampaign(({ shown }) => shown);
  const [picked, pick] = useState<{ point: number; place: number } | null>(null);
  const known = useLayers(drawn.map(({ subject }) => subject));
  const inFocus = known.found.at(-1)?.[point];
  const chosen = (picked?.point === point && inFocus?.[picked.place]) || middleLayer(inFocus);
  const given = state.problem.points[point].cl === undefined ? 'alpha' : 'cl';
  const curves = drawn.flatMap((each, place) => {
    const layers = known.found[place][point] ?? [];
    const layer = chosen && minBy(layers, (other) => Math.abs(other[given] - chosen[given]));
    return layer ? { ...each, layer, layers, section: sectionOf(state, each.subject, point).section } : [];
  });
  const source = evaluatorOf(state.problem).repeatable ? '' : "XFOIL's own: ";
  const picker =
    chosen && inFocus && inFocus.length > 1 ? (
      <NativeSelect
        size="xs"
        rightSectionWidth={20}
        aria-label="Place in the band"
        data={inFocus.map(({ cl }, place) => ({
          value: String(place),
          label: `CL ${formatFixed(cl, 2)}`,
        }))}
        value={inFocus.indexOf(chosen)}
        onChange={({ currentTarget }) => pick({ point, place: Number(currentTarget.value) })}
      />
    ) : null;
  return {
    curves,
    note: chosen ? source + dragSplit(chosen) : null,
    picker,
    whyNone: whyNone(state, drawn.at(-1), point, known, Boolean(inFocus)),
  };
}
