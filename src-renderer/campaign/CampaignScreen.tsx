import { Alert, Button, Tabs } from '@mantine/core';
import { useDocumentVisibility } from '@mantine/hooks';
import { type JSX, Suspense, useEffect } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { campaignApi, unwrap, useLoad } from '../api.ts';
import { ErrorBoundary } from '../components/ErrorBoundary.tsx';
import { Failed, Loading } from '../components/States.tsx';
import { WORKBENCH_TABS } from '../workbench/tabs.ts';
import classes from './CampaignScreen.module.css';
import { Header } from './header/Header.tsx';
import { Steer } from './steer/Steer.tsx';
import { follow } from './store/follow.ts';
import { CampaignContext, createCampaignStore, useCampaign, useCampaignStore } from './store/store.ts';

const TABS = [{ id: 'steer', label: 'Steer', Component: Steer }, ...WORKBENCH_TABS];

/** A hidden tab gives its stream back, as a browser has only six connections to one server. */
function Connection(): JSX.Element | null {
  const store = useCampaignStore();
  const disconnection = useCampaign((campaign) => campaign.disconnection);
  const visible = useDocumentVisibility() === 'visible';
  useEffect(() => {
    const following = new AbortController();
    if (visible) void follow(store, following.signal);
    return () => following.abort();
  }, [store, visible]);
  if (disconnection === null) return null;
  return (
    <Alert color="failed" radius={0} py={6} flex="none">
      Not connected, and trying again. {disconnection}
    </Alert>
  );
}

function Workspace(): JSX.Element {
  const [path, navigate] = useLocation();
  const [search] = useSearchParams();
  const { id, Component } = TABS.find((tab) => tab.id === search.get('tab')) ?? TABS[0];
  return (
    <Tabs
      className={classes.screen}
      value={id}
      onChange={(tab) => navigate(`${path}?tab=${tab}`, { replace: true })}
    >
      <Header tabs={TABS} />
      <Connection />
      <Tabs.Panel key={id} value={id} className={classes.view}>
        <ErrorBoundary>
          <Suspense fallback={<Loading />}>
            <Component />
          </Suspense>
        </ErrorBoundary>
      </Tabs.Panel>
    </Tabs>
  );
}

export function CampaignScreen({ params: { id } }: { params: { id: string } }): JSX.Element {
  const { data, error, reload } = useLoad(
    async (signal) => {
      const request = campaignApi.$get({ param: { id }, query: { brief: 'true' } }, { init: { signal } });
      return createCampaignStore(id, await unwrap(request));
    },
    [id],
  );
  if (error !== null) {
    return (
      <Failed title="The campaign could not be opened" message={error} onRetry={reload}>
        <Button component={Link} href="/" variant="default">
          Go to campaigns
        </Button>
      </Failed>
    );
  }
  if (!data) return <Loading label="Opening the campaign" />;
  return (
    <CampaignContext value={data}>
      <Workspace />
    </CampaignContext>
  );
}
