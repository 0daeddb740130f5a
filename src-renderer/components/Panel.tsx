import { Text } from '@mantine/core';
import { type JSX, type ReactNode, useId } from 'react';
import classes from './Panel.module.css';

interface PanelProps {
  title: string;
  /** A quiet remark beside the title. */
  note?: ReactNode;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  /** No padding, for a plot or a table. Unless it scrolls, the body is then a flex column. */
  flush?: boolean;
  /** The body scrolls, by keyboard too. */
  scroll?: boolean;
  className?: string;
  children: ReactNode;
}

/** A titled card, and a region named by its title. Its body takes whatever height the card is given. */
export function Panel({ title, note, actions, flush, scroll, className, children }: PanelProps): JSX.Element {
  const titleId = useId();
  return (
    <section className={`${classes.panel} ${className ?? ''}`} aria-labelledby={titleId}>
      <div className={classes.header}>
        <h2 id={titleId} className={classes.title}>
          {title}
        </h2>
        {note && (
          <Text component="div" size="xs" c="dimmed" lh={1.2} lineClamp={2}>
            {note}
          </Text>
        )}
        {actions && <div className={classes.actions}>{actions}</div>}
      </div>
      <div
        className={classes.body}
        data-flush={flush || undefined}
        data-scroll={scroll || undefined}
        tabIndex={scroll ? 0 : undefined}
      >
        {children}
      </div>
    </section>
  );
}
