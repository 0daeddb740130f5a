import { type MantineColorScheme, SegmentedControl, Text, useMantineColorScheme } from '@mantine/core';
import { type JSX, useState } from 'react';
import type { Setup } from '../../src-main/api/routes/settings.ts';
import { api, unwrap, useLoad } from '../api.ts';
import { Page } from '../components/Page.tsx';
import { Failed, Loading } from '../components/States.tsx';
import { ClaudePanel } from './ClaudePanel.tsx';
import { XfoilPanel } from './XfoilPanel.tsx';

const THEMES: { value: MantineColorScheme; label: string }[] = [
  { value: 'auto', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

function ThemeSwitch(): JSX.Element {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <>
      <Text size="sm" c="dimmed" aria-hidden>
        Theme
      </Text>
      <SegmentedControl
        size="xs"
        aria-label="Theme"
        data={THEMES}
        value={colorScheme}
        onChange={setColorScheme}
      />
    </>
  );
}

export function Settings(): JSX.Element {
  const { data, error, reload } = useLoad(() => unwrap(api.settings.$get()));
  const [saved, setSaved] = useState<Setup>();
  const setup = saved ?? data;
  return (
    <Page title="Settings" maxWidth={800} actions={<ThemeSwitch />}>
      {error && <Failed title="The settings did not load" message={error} onRetry={reload} />}
      {!error && !setup && <Loading />}
      {setup && (
        <>
          <ClaudePanel setup={setup} onSaved={setSaved} />
          <XfoilPanel setup={setup} onSaved={setSaved} />
          <Text size="xs" c="dimmed">
            Campaigns and settings are saved in {setup.dataFolder}
          </Text>
        </>
      )}
    </Page>
  );
}
