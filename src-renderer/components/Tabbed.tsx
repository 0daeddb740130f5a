import { Tabs } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import classes from './Tabbed.module.css';

interface TabbedProps {
  label: string;
  /** By title, each a `Panel` or a `Block` of that title. The first is shown first. */
  tabs: Record<string, ReactNode>;
}

/** Panels that share a place. The tabs stand where the title of the one shown would. */
export function Tabbed({ label, tabs }: TabbedProps): JSX.Element {
  const titles = Object.keys(tabs);
  return (
    <Tabs unstyled defaultValue={titles[0]} className={classes.tabbed}>
      <Tabs.List aria-label={label} className={classes.list}>
        {titles.map((title) => (
          <Tabs.Tab key={title} value={title}>
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {titles.map((title) => (
        <Tabs.Panel key={title} value={title} className={classes.page}>
          {tabs[title]}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
