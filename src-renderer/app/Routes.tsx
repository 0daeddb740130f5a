import { Button } from '@mantine/core';
import type { JSX } from 'react';
import { Link, Route, Switch } from 'wouter';
import { Empty } from '../components/States.tsx';

export function Routes(): JSX.Element {
  return (
    <Switch>
      <Route>
        <Empty title="There is no such page" hint="The link may be out of date.">
          <Button component={Link} href="/" variant="default">
            Go to campaigns
          </Button>
        </Empty>
      </Route>
    </Switch>
  );
}
