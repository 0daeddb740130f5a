import { ActionIcon, NativeSelect, SegmentedControl, Tooltip } from '@mantine/core';
import { IconEye, IconEyeOff, IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { union } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import type { Axis, DesignSpace } from '../../../src-shared/problem/design.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useParam, useSpace } from '../../open-campaign/derived.ts';
import { type Campaign, useCampaign } from '../../open-campaign/store.ts';
import classes from './Landscape.module.css';
import { SliceView } from './SliceView.tsx';
import type { Layer } from './use-field.ts';
import { useFramed } from './use-framed.ts';

const LAYERS: { value: Layer; label: string }[] = [
  { value: 'mean', label: 'Mean' },
  { value: 'sd', label: 'Uncertainty' },
  { value: 'improvement', label: 'EI' },
];

/** The slice passes through the selected design, or else the best, once the surrogate has a result. */
function referenceOf({ shown: { observations, best }, selected }: Campaign): Observation | null {
  const scored = observations.findLast(({ outcome }) => outcome.objective !== null);
  if (!scored) return null;
  return observationAt({ observations }, typeof selected === 'number' ? selected : (best ?? -1)) ?? scored;
}

/** A size and its own position, which come first, say less together than two sizes do. */
function firstAxes({ designerAxes }: DesignSpace, all: Axis[]): [Axis, Axis] {
  return [all[0], designerAxes.length > 2 ? all[2] : (all[1] ?? all[0])];
}

export function Landscape(): JSX.Element {
  const param = useParam();
  const space = useSpace();
  const reference = useCampaign(referenceOf);
  const all = union(space.designerAxes, [...space.features, ...space.variables]);
  const [axes, setAxes] = useState(firstAxes(space, all));
  const [layer, setLayer] = useState<Layer>('mean');
  const [whole, setWhole] = useState(false);
  const framed = useFramed(axes, reference);
  const truth = useQuery({
    queryKey: ['landscape', param],
    queryFn: () => unwrap(campaignApi.landscape.$get({ param })),
  });
  const revealed = layer === 'truth';
  const frameLabel = whole ? 'Frame the region and the results' : 'Show the whole range';
  const revealLabel = revealed ? 'Hide the true landscape' : 'Reveal the true landscape';

  if (all.length < 2 || !reference) {
    return (
      <Panel title="Landscape">
        <Placeholder>
          {all.length < 2
            ? 'A slice needs two variables, and this problem has one.'
            : 'The surrogate’s map of the design space appears with the first result.'}
        </Placeholder>
      </Panel>
    );
  }

  function choose(side: number, name: string): void {
    const axis = all.find((each) => each.name === name) ?? axes[side];
    const other = axis === axes[1 - side] ? axes[side] : axes[1 - side];
    setAxes(side === 0 ? [axis, other] : [other, axis]);
  }

  const controls = (
    <>
      {['Horizontal axis', 'Vertical axis'].map((label, side) => (
        <NativeSelect
          key={label}
          size="xs"
          className={classes.axis}
          aria-label={label}
          leftSection={side === 0 ? 'x' : 'y'}
          leftSectionWidth={22}
          leftSectionPointerEvents="none"
          value={axes[side].name}
          data={all.map(({ name, label }) => ({ value: name, label }))}
          onChange={({ currentTarget }) => choose(side, currentTarget.value)}
        />
      ))}
      <SegmentedControl size="xs" aria-label="Layer" data={LAYERS} value={layer} onChange={setLayer} />
      {axes.some(({ kind }) => kind === 'feature') && (
        <Tooltip label={frameLabel}>
          <ActionIcon size={30} variant="default" aria-label={frameLabel} onClick={() => setWhole(!whole)}>
            {whole ? <IconZoomIn size={16} /> : <IconZoomOut size={16} />}
          </ActionIcon>
        </Tooltip>
      )}
      {truth.data?.known && (
        <Tooltip label={`${revealLabel}. The optimizer and the advisor never see it.`}>
          <ActionIcon
            size={30}
            color="accent"
            variant={revealed ? 'filled' : 'default'}
            aria-label={revealLabel}
            onClick={() => setLayer(revealed ? 'mean' : 'truth')}
          >
            {revealed ? <IconEyeOff size={16} /> : <IconEye size={16} />}
          </ActionIcon>
        </Tooltip>
      )}
    </>
  );
  return (
    <Panel title="Landscape" note={`through #${reference.index + 1}`} actions={controls} flush>
      <SliceView axes={whole ? axes : framed} layer={layer} reference={space.snap(reference.design)} />
    </Panel>
  );
}
