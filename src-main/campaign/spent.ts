import type { CampaignLog } from './log.ts';

/** Whether the latest review under the brief in force found that further designs are unlikely to gain. */
export function isSearchSpent(log: CampaignLog): boolean {
  const { rounds, briefs } = log.state;
  const review = rounds.findLast((round) => round.review)?.review;
  if (!review || briefs.some(({ seq }) => seq > review.seq)) return false;
  return log.attached('shortlist', review).isSpent ?? false;
}
