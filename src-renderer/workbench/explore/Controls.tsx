import { Box, Button } from '@mantine/core';
import { attempt } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { checkedDesigns } from '../../../src-shared/campaign/typed-design.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { navigate } from '../../app/location.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { SubjectPicker } from '../SubjectPicker.tsx';
import shared from '../workbench.module.css';
import { AxisSlider } from './AxisSlider.tsx';
import classes from './Explore.module.css';
import type { Sketch } from './use-sketch.ts';

function SendToReview({ sketch: { design, mend } }: { sketch: Sketch }): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const open = useCampaign((campaign) => answerable(campaign) !== null);
  const space = useSpace();
  const store = useCampaignStore();
  const [fault] = attempt(() => checkedDesigns(live, [design]));
  const admitted = space.admits(design);
  const obstacle = [
    !admitted && 'It breaks a shape limit, so it cannot be evaluated as it is.',
    !open && 'A design can be sent while a review is open.',
    fault !== null && messageOf(fault),
  ].find(Boolean);
  function send(): void {
    changeDraft(store, { design });
    navigate(`/campaigns/${store.getState().id}`);
  }
  return (
    <div className={classes.footer}>
      <Hint lineClamp={2} mih="2lh" role="status">
        {obstacle || 'It takes the place of the proposal, and is evaluated once you accept.'}
      </Hint>
      {admitted ? (
        <Button disabled={Boolean(obstacle)} onClick={send}>
          Send to the review
        </Button>
      ) : (
        <Button variant="default" onClick={mend}>
          Bring it within the limits
        </Button>
      )}
    </div>
  );
}

export function Controls({ sketch }: { sketch: Sketch }): JSX.Element {
  const space = useSpace();
  const select = useCampaign((campaign) => campaign.select);
  const [unfolded, setUnfolded] = useState(false);
  const values = space.measure(sketch.design);
  const raw = space.variables.filter((axis) => !space.designerAxes.includes(axis));
  const slider = (axis: Axis): JSX.Element => (
    <AxisSlider
      key={axis.name}
      axis={axis}
      value={values[axis.name]}
      target={sketch.targets[axis.name]}
      onMove={sketch.move}
    />
  );
  const reset = (
    <QuietButton disabled={!sketch.moved} onClick={sketch.reset}>
      Reset
    </QuietButton>
  );
  return (
    <Panel title="Variables" actions={reset} flush className={classes.controls}>
      <div className={classes.sliders}>
        <Box className={shared.toolbar} mt={2} mb="sm">
          <SubjectPicker label="From" value={sketch.origin} onChange={select} />
        </Box>
        {space.designerAxes.map(slider)}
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
