import { campaignApi, unwrap } from '../api.ts';
import { type Action, useAction } from '../components/use-action.ts';
import { useParam } from './derived.ts';

/** Ends all of the open campaign's work: its loop, and any call to Claude beside it. */
export function useStop(failureTitle: string): Action<[]> {
  const param = useParam();
  return useAction(failureTitle, () => unwrap(campaignApi.stop.$post({ param })));
}
