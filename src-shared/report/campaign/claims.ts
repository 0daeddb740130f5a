import type { CampaignState } from '../../campaign/state.ts';
import { AUTHORS, describeEvidence, describeVerdict } from '../../claims/words.ts';
import { type Content, facts, html } from '../markup.ts';

export function testedClaims({ tests }: CampaignState): Content {
  return tests.map((test) => {
    const { text, reason, by } = test.claim;
    return html`<article><h3>${describeVerdict(test)}</h3>${facts({
      Claim: text,
      By: AUTHORS[by],
      Found: describeEvidence(test).map((line) => html`<div>${line}</div>`),
      'Reason, not tested': reason,
    })}</article>`;
  });
}
