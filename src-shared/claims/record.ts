import { isEqual } from 'es-toolkit';
import type { CampaignState, ClaimTest, Round } from '../campaign/state.ts';
import type { Claim, Statement } from './claim.ts';

export interface ClaimEntry {
  claim: Claim;
  test?: ClaimTest;
}

export function statementOf({ by: _by, text: _text, ...statement }: Claim): Statement {
  return statement;
}

export function withTests({ tests }: CampaignState, claims: Claim[]): ClaimEntry[] {
  return claims.map((claim) => ({
    claim,
    test: tests.findLast((test) => isEqual(statementOf(test.claim), statementOf(claim))),
  }));
}

/** The advisor's claims in an iteration, and then any others that were tested since the one before it was decided. */
export function claimsOfRound(state: CampaignState, { advice, iteration }: Round): ClaimEntry[] {
  const advised = withTests(state, advice?.claims ?? []);
  const others = state.tests.filter(
    (test) => test.iteration === iteration && advised.every((each) => each.test !== test),
  );
  return [...advised, ...others.map((test) => ({ claim: test.claim, test }))];
}
