import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { Claim, Statement } from '../../../src-shared/claims/claim.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useParam } from '../../open-campaign/derived.ts';

/** The verdict arrives on the stream. */
export function useTestClaim(): UseMutationResult<unknown, Error, { statement: Statement; by: Claim['by'] }> {
  const param = useParam();
  return useMutation({
    meta: { failure: 'The claim was not tested' },
    mutationFn: (json) => unwrap(campaignApi.claims.$post({ param, json })),
  });
}
