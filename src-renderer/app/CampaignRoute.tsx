import { Button } from '@mantine/core';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { campaignApi, unwrap, useLoad } from '../api.ts';
import { Failed, Loading } from '../components/States.tsx';

/** Fetches the log and the screen's code side by side. Under Suspense, one would wait for the other. */
export function CampaignRoute({ params: { id } }: { params: { id: string } }): JSX.Element {
  const { data, error, reload } = useLoad(
    async (signal) => {
      const [log, { CampaignScreen }] = await Promise.all([
        unwrap(campaignApi.$get({ param: { id }, query: { brief: 'true' } }, { init: { signal } })),
        import('./CampaignScreen.tsx'),
      ]);
      return <CampaignScreen id={id} log={log} />;
    },
    [id],
  );
  if (error === null) return data ?? <Loading label="Opening the campaign" />;
  return (
    <Failed title="The campaign could not be opened" message={error} onRetry={reload}>
      <Button component={Link} href="/" variant="default">
        Go to campaigns
      </Button>
    </Failed>
  );
}
