import { Alert } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconAlertTriangle, IconPlus } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { sentences } from '../../src-shared/format.ts';
import { LinkButton, SettingsLink } from '../components/controls.tsx';
import { FileDrop } from '../components/FileDrop.tsx';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { Page } from '../components/Page.tsx';
import { Panel } from '../components/Panel.tsx';
import { SectionThumbnail } from '../components/SectionThumbnail.tsx';
import { Empty, QueryStatus } from '../components/States.tsx';
import { campaignsQuery, refreshLibrary, xfoilQuery } from '../queries.ts';
import { importCampaigns } from './actions.ts';
import { Bin } from './Bin.tsx';
import { CampaignList } from './CampaignList.tsx';
import { Examples } from './Examples.tsx';
import classes from './home.module.css';

/** Campaigns run on while this screen is shown, here and from the command line. */
const REFRESH_MILLISECONDS = 3000;

function XfoilNotice(): JSX.Element | null {
  const { data } = useQuery(xfoilQuery);
  if (data?.ok !== false) return null;
  return (
    <Alert color="region" icon={<IconAlertTriangle size={18} />} title="XFOIL is not available" py="sm">
      {sentences(data.fault)}
      <br />
      {data.absent && 'The Paper benchmark example works without it, from bundled results. '}
      Saved campaigns still replay, and results can still be entered by hand.{' '}
      <SettingsLink>Set up XFOIL</SettingsLink>
    </Alert>
  );
}

function Welcome(): JSX.Element {
  return (
    <div className={classes.welcome}>
      <SectionThumbnail section={nacaSection({ m: 6, p: 4, t: 9 })} width={280} color="var(--fw-latest)" />
      <Empty
        title="No campaigns yet"
        hint="A campaign searches for a better airfoil, and asks for your judgement before each step. Start from a template, set up your own problem, or drop an exported campaign here."
      >
        <LinkButton href="/new">Set up my own problem</LinkButton>
      </Empty>
    </div>
  );
}

export function Home(): JSX.Element {
  const saved = useQuery({ ...campaignsQuery, refetchInterval: REFRESH_MILLISECONDS });
  const { data, error } = saved;
  useWindowEvent('focus', refreshLibrary);
  const importing = useMutation({ meta: { failure: 'The import failed' }, mutationFn: importCampaigns });
  const listed = data !== undefined && data.length > 0;
  return (
    <Page
      title="Campaigns"
      actions={
        <>
          <Bin />
          <OpenFileButton loading={importing.isPending} onFile={(file) => importing.mutate([file])}>
            Import…
          </OpenFileButton>
          <LinkButton href="/new" leftSection={<IconPlus size={16} />} variant="filled">
            New campaign
          </LinkButton>
        </>
      }
    >
      <XfoilNotice />
      {listed && error && (
        <Alert
          color="failed"
          icon={<IconAlertTriangle size={18} />}
          title="This list may be out of date"
          py="sm"
        >
          {error.message}
        </Alert>
      )}
      <div className={classes.columns}>
        {listed ? (
          <CampaignList campaigns={data} />
        ) : (
          <Panel title="Saved" className={classes.placeholder}>
            <QueryStatus query={saved} title="The campaigns did not load" />
            {saved.isSuccess && <Welcome />}
          </Panel>
        )}
        <Examples />
      </div>
      <FileDrop hint="Drop exported campaigns to import them" onFiles={importing.mutate} />
    </Page>
  );
}
