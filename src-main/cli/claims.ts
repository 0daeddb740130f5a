import type { ClaimTest } from '../../src-shared/campaign/state.ts';
import type { Claim } from '../../src-shared/claims/claim.ts';
import { describeEvidence, describeVerdict } from '../../src-shared/claims/words.ts';
import { sentences } from '../../src-shared/format.ts';

export function claimInWords({ reason, text }: Claim): string {
  return sentences(reason, text);
}

export function testInWords(test: ClaimTest): string {
  const evidence = describeEvidence(test).map((line) => `    ${line}`);
  return [`  ${describeVerdict(test)}. ${test.claim.text}`, ...evidence].join('\n');
}

/** Designs and points are numbered from 1, as everywhere on the command line. */
export function claimJson({ from, effects, ...claim }: Claim): object {
  return {
    ...claim,
    from: from + 1,
    effects: effects.map(({ point, ...effect }) => ({
      ...effect,
      ...(point !== undefined && { point: point + 1 }),
    })),
  };
}

export function testJson({ claim, pair, blockedBy, ruling }: ClaimTest): object {
  return { claim: claimJson(claim), designs: pair.map(({ index }) => index + 1), blockedBy, ruling };
}
