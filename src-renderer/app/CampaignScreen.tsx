import { Alert, Tabs } from '@mantine/core';
import { useDocumentVisibility } from '@mantine/hooks';
import { type JSX, useEffect, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { CampaignUpdate } from '../../src-main/api/routes/log.ts';
import { Header } from '../campaign/header/Header.tsx';
import { PriorNotice } from '../campaign/PriorNotice.tsx';
import { Steer } from '../campaign/steer/Steer.tsx';
import { ErrorBoundary } from '../components/ErrorBoundary.tsx';
import { follow } from '../open-campaign/follow.ts';
import {
  CampaignContext,
  createCampaignStore,
  useCampaign,
  useCampaignStore,
} from '../open-campaign/store.ts';
import { Analysis, Explore, Insight, Journal } from '../workbench/views.ts';
import classes from './CampaignScreen.module.css';

const VIEWS = { Steer, Analysis, Explore, Insight, Journal };
const TABS = Object.entries(VIEWS).map(([label, View]) => ({ id: label.toLowerCase(), label, View }));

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
  const { id, View } = TABS.find((tab) => tab.id === search.get('tab')) ?? TABS[0];
  return (
    <Tabs
      className={classes.screen}
      value={id}
      onChange={(tab) => navigate(`${path}?tab=${tab}`, { replace: true })}
    >
      <Header tabs={TABS} />
      <Connection />
      <PriorNotice />
      <Tabs.Panel key={id} value={id} className={classes.view}>
        <ErrorBoundary>
          <View />
        </ErrorBoundary>
      </Tabs.Panel>
    </Tabs>
  );
}

export function CampaignScreen({ id, log }: { id: string; log: CampaignUpdate }): JSX.Element {
  const [store] = useState(() => createCampaignStore(id, log));
  return (
    <CampaignContext value={store}>
      <Workspace />
    </CampaignContext>
  );
}
