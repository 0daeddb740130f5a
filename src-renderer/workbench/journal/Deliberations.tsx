import type { JSX } from 'react';
import { Hint } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Concluded } from '../../open-campaign/deliberation/Concluded.tsx';
import prose from '../../open-campaign/deliberation/Deliberation.module.css';
import { Turns } from '../../open-campaign/deliberation/Turns.tsx';
import { describeRecord, describeUse, ENDINGS } from '../../open-campaign/deliberation/words.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { Byline, Entries } from './Entries.tsx';

export function Deliberations(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  return (
    <Panel title="Claude’s work" scroll>
      <Hint mb={6}>{describeRecord(shown)}</Hint>
      <Entries items={shown.deliberations} empty="Claude has not looked at this campaign yet.">
        {(deliberation) => {
          const { at, iteration, seq, turns, conclusion, ended, pause } = deliberation;
          return (
            <div className={prose.flow}>
              <Byline at={at}>
                <b>Iteration {iteration}</b> {describeUse(deliberation)}
              </Byline>
              <Turns seq={seq} turns={turns} />
              {conclusion && <Concluded deliberation={deliberation} conclusion={conclusion} />}
              {ended && ended.how !== 'concluded' && <p>{ENDINGS[ended.how]}</p>}
              {pause && <p>{pause.message}</p>}
            </div>
          );
        }}
      </Entries>
    </Panel>
  );
}
