import { ideaRecord } from '../../../src-shared/campaign/colleague.ts';
import type { Deliberation, Ending } from '../../../src-shared/campaign/deliberation.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { formatCost, formatCount, formatList } from '../../../src-shared/format.ts';

export const ENDINGS: Record<Exclude<Ending, 'concluded'>, string> = {
  limit: 'Claude reached its limits for one review before it concluded.',
  overtaken: 'The campaign moved on before Claude concluded.',
};

/** Such as "$0.03 of $0.10 · 2 of 6 turns · 1 of 2 tests". */
export function describeUse({ cost, lostCost, turns, allowance }: Deliberation): string {
  const tested = turns
    .flatMap(({ calls }) => calls)
    .filter(({ tool, failed }) => tool === 'test_claim' && !failed);
  return [
    `${formatCost(cost)} of ${formatCost(allowance.dollars)}`,
    `${turns.length} of ${formatCount(allowance.turns, 'turn')}`,
    ...(allowance.tests > 0 ? [`${tested.length} of ${formatCount(allowance.tests, 'test')}`] : []),
    ...(lostCost > 0 ? [`at most ${formatCost(lostCost)} more for turns cut short`] : []),
  ].join(' · ');
}

/** How Claude's claims and designs have fared in this campaign. */
export function describeRecord(state: CampaignState): string {
  const verdicts = state.tests.flatMap(({ claim, ruling }) =>
    claim.by === 'claude' && ruling ? ruling.verdict : [],
  );
  const supported = verdicts.filter((verdict) => verdict === 'supported').length;
  const { solved, improved } = ideaRecord(state);
  const parts = [
    ...(verdicts.length > 0
      ? [`${supported} of ${formatCount(verdicts.length, 'tested claim')} supported`]
      : []),
    ...(solved > 0
      ? [`${formatCount(improved, 'new best')} from ${formatCount(solved, 'solved design')}`]
      : []),
  ];
  return `Its record here: ${formatList(parts) || 'nothing of its own is tested yet'}.`;
}
