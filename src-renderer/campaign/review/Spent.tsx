import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { campaignApi, unwrap } from '../../api.ts';
import { QuietButton } from '../../components/controls.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import classes from './Review.module.css';

/** Says that the search has little left to find, and offers to end it. */
export function Spent({ review }: { review: number }): JSX.Element {
  const param = useParam();
  const finish = useMutation({
    meta: { failure: 'The campaign was not finished' },
    mutationFn: () => unwrap(campaignApi.finish.$post({ param, json: { review } })),
  });
  return (
    <div className={classes.spent} role="status">
      Further designs are unlikely to gain.
      <QuietButton
        variant="filled"
        color="best"
        title="Keep the best so far. You can extend the budget later."
        loading={finish.isPending}
        onClick={() => finish.mutate()}
      >
        Finish now
      </QuietButton>
    </div>
  );
}
