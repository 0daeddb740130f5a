import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { designSpace } from '../../src-shared/problem/space.ts';
import { campaignApi, unwrap } from '../api.ts';
import { LinkButton } from '../components/controls.tsx';
import { QueryStatus } from '../components/States.tsx';

/** While the engine reads the log, the page loads the screen's code and works out the design space. */
export function CampaignRoute({ params: { id } }: { params: { id: string } }): JSX.Element {
  const opening = useQuery({
    queryKey: ['log', id],
    async queryFn({ signal }) {
      const screen = import('./CampaignScreen.tsx');
      const problem = await unwrap(
        campaignApi['first-problem'].$get({ param: { id } }, { init: { signal } }),
      );
      const log = unwrap(campaignApi.$get({ param: { id }, query: {} }, { init: { signal } }));
      // A feature's span is found on first use, which would be in the first frame.
      for (const axis of designSpace(problem).features) void axis.min;
      return Promise.all([log, screen]);
    },
  });
  if (opening.data) {
    const [log, { CampaignScreen }] = opening.data;
    return <CampaignScreen id={id} log={log} />;
  }
  return (
    <QueryStatus query={opening} label="Opening the campaign" title="The campaign could not be opened">
      <LinkButton href="/">Go to campaigns</LinkButton>
    </QueryStatus>
  );
}
