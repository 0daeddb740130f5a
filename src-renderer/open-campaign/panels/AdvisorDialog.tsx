import { Modal } from '@mantine/core';
import { type JSX, useEffect } from 'react';
import { create } from 'zustand';
import { unfinishedDeliberation } from '../../../src-shared/campaign/colleague.ts';
import { isTopology, usesAdvisor } from '../../../src-shared/campaign/method.ts';
import { waitsOnClaude } from '../../../src-shared/campaign/pause.ts';
import { formatCost } from '../../../src-shared/format.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { type AdvisorEdit, AdvisorForm } from '../../components/AdvisorForm.tsx';
import { useParam } from '../derived.ts';
import { useCampaign } from '../store.ts';

const useOpened = create<boolean>(() => false);
const close = (): void => useOpened.setState(false);

/** Opens the dialog, from anywhere on a campaign's screen. */
export const CHANGE_ADVISOR = { label: 'Advisor, model and cap…', run: (): void => useOpened.setState(true) };

function Editor(): JSX.Element {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const { method, usage, startsChosen, proposedStarts } = live;
  // Beside a review, only Claude's own work is paused.
  const pause = live.pause ?? unfinishedDeliberation(live)?.pause ?? null;
  const goesOn = waitsOnClaude(pause);
  async function save(json: AdvisorEdit): Promise<void> {
    await unwrap(campaignApi.method.$post({ param, json }));
    if (!goesOn) return;
    const withoutAdvisor = json.advisor === 'builtin';
    if (live.pause) await unwrap(campaignApi.resume.$post({ param, json: { withoutAdvisor } }));
    else if (!withoutAdvisor) await unwrap(campaignApi.deliberation.$post({ param }));
  }
  return (
    <AdvisorForm
      current={method}
      hasAdvisor={usesAdvisor(method)}
      hasModelStarts={isTopology(method.init) && !startsChosen && !proposedStarts}
      cap={{
        description: `For the whole campaign, which has spent ${formatCost(usage.cost)}.`,
        spent: usage.cost,
        proposed:
          pause?.cause === 'spending-cap' ? Math.max(2, Math.ceil(2 * method.spendingCap)) : undefined,
      }}
      note="A new cap holds at once, and a new advisor or model from the next step. Your questions go to this model too."
      verb={goesOn ? 'Save and go on' : 'Save'}
      onSave={save}
      onClose={close}
    />
  );
}

export function AdvisorDialog(): JSX.Element {
  const opened = useOpened();
  useEffect(() => close, []);
  return (
    <Modal opened={opened} onClose={close} title="Advisor, model and cap">
      <Editor />
    </Modal>
  );
}
