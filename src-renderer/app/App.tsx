import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { type JSX, useEffect } from 'react';
import { Router, useLocation } from 'wouter';
import { ErrorBoundary } from '../components/ErrorBoundary.tsx';
import { leaveScreen } from '../components/notify.tsx';
import { useSinglePresses } from '../components/use-single-presses.ts';
import classes from './App.module.css';
import { useHashPath, useHashSearch } from './location.ts';
import { Routes } from './Routes.tsx';
import { TopBar } from './TopBar.tsx';
import { cssVariables, theme } from './theme.ts';

function Screen(): JSX.Element {
  const [path] = useLocation();
  useEffect(() => leaveScreen, [path]);
  return (
    <main className={classes.screen} key={path}>
      <ErrorBoundary>
        <Routes />
      </ErrorBoundary>
    </main>
  );
}

export function App(): JSX.Element {
  useSinglePresses();
  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <Notifications position="top-center" layout="stacked" containerWidth={520} limit={8} />
      <Router hook={useHashPath} searchHook={useHashSearch} hrefs={(href) => `#${href}`}>
        <div className={classes.frame}>
          <TopBar />
          <Screen />
        </div>
      </Router>
    </MantineProvider>
  );
}
