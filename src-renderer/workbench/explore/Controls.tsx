import { Box, Button, Group } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { attempt, partition } from 'es-toolkit';
import { type JSX, useMemo, useState } from 'react';
import { checkedDesigns } from '../../../src-shared/campaign/typed-design.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { inSentence } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { readLevers } from '../../../src-shared/problem/levers.ts';
import { navigate } from '../../app/location.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useLagging } from '../../components/use-lagging.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { SubjectPicker } from '../SubjectPicker.tsx';
import shared from '../workbench.module.css';
import { AxisSlider } from './AxisSlider.tsx';
import { leverControls, type NamedControl, variableControl } from './controls-of.ts';
import classes from './Explore.module.css';
import type { Sketch } from './use-sketch.ts';

/** In milliseconds. Any move shifts most levers a little, and their sliders can wait for the shape and its polar. */
const OTHER_SLIDERS_LAG = 200;

function SendToReview({ sketch: { space, design, stoppedBy } }: { sketch: Sketch }): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const open = useCampaign((campaign) => answerable(campaign) !== null);
  const store = useCampaignStore();
  const [fault] = useMemo(() => attempt(() => checkedDesigns(live, [design])), [live, design]);
  const obstacle = [
    !space.admits(design) && 'It breaks a shape limit. Your first move brings it within them.',
    !open && 'A design can be sent while a review is open.',
    fault !== null && messageOf(fault),
  ].find(Boolean);
  function send(): void {
    changeDraft(store, { design });
    navigate(`/campaigns/${store.getState().id}`);
  }
  return (
    <div className={classes.footer}>
      <Hint lineClamp={2} mih="2lh" role="status" c={stoppedBy ? 'region' : 'dimmed'}>
        {stoppedBy
          ? `It goes no further. Stopped by: ${inSentence(stoppedBy)}.`
          : obstacle || 'It takes the place of the proposal, and is evaluated once you accept.'}
      </Hint>
      <Button disabled={Boolean(obstacle)} onClick={send}>
        Send to the review
      </Button>
    </div>
  );
}

function UndoButtons({ sketch: { undo, redo, reset } }: { sketch: Sketch }): JSX.Element {
  useHotkeys([
    ['mod+z', () => undo?.()],
    ['mod+shift+z', () => redo?.()],
  ]);
  return (
    <Group gap={0} wrap="nowrap">
      {Object.entries({ Undo: undo, Redo: redo, Reset: reset }).map(([name, act]) => (
        <QuietButton key={name} disabled={!act} onClick={act}>
          {name}
        </QuietButton>
      ))}
    </Group>
  );
}

export function Controls({ sketch }: { sketch: Sketch }): JSX.Element {
  const { space, design, start, origin, move } = sketch;
  const select = useCampaign((campaign) => campaign.select);
  const [unfolded, setUnfolded] = useState(false);
  const { main, raw } = useMemo(() => {
    const [own, weights] = partition(space.variables, (axis) => space.designerAxes.includes(axis));
    return {
      main: [...leverControls(space, start), ...own.map(variableControl)],
      raw: weights.map(variableControl),
    };
  }, [space, start]);
  const values: Design = useMemo(() => ({ ...readLevers(space, design), ...design }), [space, design]);
  const lagging = useLagging(values, OTHER_SLIDERS_LAG);
  const held = move && 'name' in move ? move.name : null;
  const slider = (control: NamedControl): JSX.Element => (
    <AxisSlider
      key={control.name}
      control={control}
      value={(!move || control.name === held ? values : lagging)[control.name] ?? values[control.name]}
      onMove={sketch.shape}
    />
  );
  return (
    <Panel
      title={raw.length > 0 ? 'Levers' : 'Variables'}
      actions={<UndoButtons sketch={sketch} />}
      flush
      className={classes.controls}
    >
      <div className={classes.sliders} data-lagging={lagging !== values}>
        <Box className={shared.toolbar} mt={2} mb="sm">
          <SubjectPicker label="From" value={origin} onChange={select} />
        </Box>
        {main.map(slider)}
        {raw.length > 0 && (
          <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
            <summary>All {raw.length} shape variables</summary>
            {unfolded && raw.map(slider)}
          </details>
        )}
      </div>
      <SendToReview sketch={sketch} />
    </Panel>
  );
}
