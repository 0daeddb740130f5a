import { ActionIcon, NativeSelect, Tooltip } from '@mantine/core';
import { IconEye, IconEyeOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { union } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useParam, useSpace } from '../../open-campaign/derived.ts';
import { type Campaign, useCampaign } from '../../open-campaign/store.ts';
import classes from './Landscape.module.css';
import { SliceView } from './SliceView.tsx';
import type { Layer } from './use-field.ts';
import { firstAxes } from './view.ts';

/** The slice passes through the selected design, or else the best, once the surrogate has a result. */
function referenceOf({ shown: { observations, best }, selected }: Campaign): Observation | null {
  const scored = observations.findLast(({ outcome }) => outcome.objective !== null);
  if (!scored) return null;
  return observationAt({ observations }, typeof selected === 'number' ? selected : (best ?? -1)) ?? scored;
}

export function Landscape(): JSX.Element {
  const param = useParam();
  const space = useSpace();
  const reference = useCampaign(referenceOf);
  const all = union(space.designerAxes, [...space.features, ...space.variables]);
  const [names, setNames] = useState<string[]>([]);
  const [across, up] = names.map((name) => all.find((axis) => axis.name === name));
  const axes: [Axis, Axis] = across && up ? [across, up] : firstAxes(all);
  const [layer, setLayer] = useState<Layer>('mean');
  const truth = useQuery({
    queryKey: ['landscape', param],
    queryFn: () => unwrap(campaignApi.landscape.$get({ param })),
  });
  const revealed = layer === 'truth';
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
    const other = axes[name === axes[1 - side].name ? side : 1 - side].name;
    setNames(side === 0 ? [name, other] : [other, name]);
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
          rightSectionWidth={22}
          leftSectionPointerEvents="none"
          value={axes[side].name}
          data={all.map(({ name, label }) => ({ value: name, label }))}
          onChange={({ currentTarget }) => choose(side, currentTarget.value)}
        />
      ))}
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
    <Panel title="Landscape" actions={controls} flush>
      <SliceView axes={axes} layer={layer} onLayer={setLayer} reference={reference} />
    </Panel>
  );
}
