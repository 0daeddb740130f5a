import { Tabs } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { type JSX, type ReactNode, useRef } from 'react';
import classes from './Tabbed.module.css';

interface TabbedProps {
  label: string;
  /** By title, each a `Panel` or a `Block` of that title. The first is shown first. */
  tabs: Record<string, ReactNode>;
  /** By title, what follows it on its tab. */
  marks?: Record<string, ReactNode>;
  /** The tabs have a line of their own, and each panel scrolls beneath them. */
  above?: boolean;
  /** The title of the one shown, where that is kept outside. */
  shown?: string;
  onShow?: (title: string) => void;
}

/** Panels that share a place. The tabs stand where the title of the one shown would. */
export function Tabbed({ label, tabs, marks, above, shown, onShow }: TabbedProps): JSX.Element {
  const titles = Object.keys(tabs);
  const [title, show] = useUncontrolled({ value: shown, defaultValue: '', onChange: onShow });
  const root = useRef<HTMLDivElement>(null);
  // In a column that scrolls, the panel may lie below the fold.
  const reveal = (): void =>
    void requestAnimationFrame(() => root.current?.scrollIntoView({ block: 'nearest' }));
  return (
    <Tabs
      ref={root}
      unstyled
      value={String(Math.max(titles.indexOf(title), 0))}
      onChange={(place) => show(titles[Number(place)])}
      className={classes.tabbed}
      data-above={above || undefined}
    >
      <Tabs.List aria-label={label} className={classes.list}>
        {titles.map((title, place) => (
          <Tabs.Tab key={title} value={String(place)} onClick={reveal}>
            {title}
            {marks?.[title]}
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
