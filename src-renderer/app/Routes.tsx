import { type JSX, lazy } from 'react';
import { Route, Switch } from 'wouter';
import { LinkButton } from '../components/controls.tsx';
import { Empty } from '../components/States.tsx';
import { Home } from '../home/Home.tsx';
import { CampaignRoute } from './CampaignRoute.tsx';

// Only the home screen is in the first download.
const NewCampaign = lazy(async () => ({
  default: (await import('../new-campaign/NewCampaign.tsx')).NewCampaign,
}));
const BriefForm = lazy(async () => ({ default: (await import('../new-campaign/BriefForm.tsx')).BriefForm }));
const Studies = lazy(async () => ({ default: (await import('../studies/Studies.tsx')).Studies }));
const StudyScreen = lazy(async () => ({ default: (await import('../studies/StudyScreen.tsx')).StudyScreen }));
const Settings = lazy(async () => ({ default: (await import('../settings/Settings.tsx')).Settings }));
const Compare = lazy(async () => ({ default: (await import('../compare/Compare.tsx')).Compare }));

export function Routes(): JSX.Element {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/new" component={NewCampaign} />
      <Route path="/campaigns/:id" component={CampaignRoute} />
      <Route path="/campaigns/:id/brief" component={BriefForm} />
      <Route path="/studies" component={Studies} />
      <Route path="/studies/:id" component={StudyScreen} />
      <Route path="/compare" component={Compare} />
      <Route path="/settings" component={Settings} />
      <Route>
        <Empty title="There is no such page" hint="The link may be out of date.">
          <LinkButton href="/">Go to campaigns</LinkButton>
        </Empty>
      </Route>
    </Switch>
  );
}
