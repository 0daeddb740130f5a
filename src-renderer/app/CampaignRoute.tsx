import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { campaignApi, unwrap } from '../api.ts';
import { QueryStatus } from '../components/States.tsx';

/** Fetches the log and the screen's code side by side. Under Suspense, one would wait for the other. */
export function CampaignRoute({ params: { id } }: { params: { id: string } }): JSX.Element {
  const opening = useQuery({
    queryKey: ['log', id],
    queryFn: ({ signal }) =>
      Promise.all([
        unwrap(campaignApi.$get({ param: { id }, query: {} }, { init: { signal } })),
        import('./CampaignScreen.tsx'),
      ]),
  });
  if (opening.data) {
    const [log, { CampaignScreen }] = opening.data;
    return <CampaignScreen id={id} log={log} />;
  }
  return (
    <QueryStatus query={opening} label="Opening the campaign" title="The campaign could not be opened">
      <Button component={Link} href="/" variant="default">
        Go to campaigns
      </Button>
    </QueryStatus>
  );
}
