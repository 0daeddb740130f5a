import { Tabs } from '@mantine/core';
import { type JSX, type ReactNode, useRef } from 'react';
import classes from './Tabbed.module.css';

interface TabbedProps {
  label: string;
  /** By title, each a `Panel` or a `Block` of that title. The first is shown first. */
  tabs: Record<string, ReactNode>;
}

/** Panels that share a place. The tabs stand where the title of the one shown would. */
export function Tabbed({ label, tabs }: TabbedProps): JSX.Element {
  const titles = Object.keys(tabs);
  const root = useRef<HTMLDivElement>(null);
  // In a column that scrolls, the panel may lie below the fold.
  const reveal = (): void =>
    void requestAnimationFrame(() => root.current?.scrollIntoView({ block: 'nearest' }));
  return (
    <Tabs ref={root} unstyled defaultValue="0" className={classes.tabbed}>
      <Tabs.List aria-label={label} className={classes.list}>
        {titles.map((title, place) => (
          <Tabs.Tab key={title} value={String(place)} onClick={reveal}>
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {titles.map((title, place) => (
        <Tabs.Panel key={title} value={String(place)} className={classes.page}>
          {tabs[title]}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
