import { Anchor } from '@mantine/core';
import type { CSSProperties, JSX } from 'react';
import { Link } from 'wouter';
import { cssColor } from '../../src-shared/palette.ts';
import classes from './Compare.module.css';
import type { Compared } from './compared.ts';

export function CampaignName({ campaign: { id, name, color } }: { campaign: Compared }): JSX.Element {
  return (
    <div className={classes.name} style={{ '--series': cssColor(color) } as CSSProperties}>
      <Anchor component={Link} href={`/campaigns/${id}`} inherit c="inherit">
        {name}
      </Anchor>
    </div>
  );
}
