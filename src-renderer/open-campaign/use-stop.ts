import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { campaignApi, unwrap } from '../api.ts';
import { useParam } from './derived.ts';

/** Ends all of the open campaign's work: its loop, and any call to Claude beside it. */
export function useStop(failure: string): UseMutationResult<unknown, Error, void> {
  const param = useParam();
  return useMutation({ meta: { failure }, mutationFn: () => unwrap(campaignApi.stop.$post({ param })) });
}
