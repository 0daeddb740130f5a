import { type MantineColorScheme, SegmentedControl, Text, useMantineColorScheme } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Hint } from '../components/controls.tsx';
import { Page } from '../components/Page.tsx';
import { QueryStatus } from '../components/States.tsx';
import { setupQuery } from '../queries.ts';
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
  const query = useQuery(setupQuery);
  const setup = query.data;
  return (
    <Page title="Settings" maxWidth={800} actions={<ThemeSwitch />}>
      <QueryStatus query={query} title="The settings did not load" />
      {setup && (
        <>
          <ClaudePanel setup={setup} />
          <XfoilPanel setup={setup} />
          <Hint>Campaigns and settings are saved in {setup.dataFolder}</Hint>
        </>
      )}
    </Page>
  );
}
