import { IconAlertTriangle } from '@tabler/icons-react';
import type { JSX, ReactNode } from 'react';
import { Hint } from '../../components/controls.tsx';
import { Proposals } from '../../open-campaign/proposals/Proposals.tsx';
import classes from './Review.module.css';

interface BlockProps {
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** One titled part of the column. */
export function Block({ title, note, actions, children }: BlockProps): JSX.Element {
  return (
    <section className={classes.block} aria-label={title}>
      <div className={classes.heading}>
        <h3>{title}</h3>
        <Hint lineClamp={2} lh={1.15} flex={1}>
          {note}
        </Hint>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface BlocksProps {
  /** A block that stays in view, above the footer. */
  pinned?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The column's blocks scroll, while a proposed change and the buttons in its footer stay in reach. */
export function Blocks({ pinned, footer, children }: BlocksProps): JSX.Element {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too. */}
      <div className={classes.blocks} tabIndex={0}>
        {children}
      </div>
      <div className={classes.proposed}>
        <Proposals />
      </div>
      {pinned && <div className={classes.pinned}>{pinned}</div>}
      {footer && <div className={classes.footer}>{footer}</div>}
    </>
  );
}

export function Notice({ children }: { children: ReactNode }): JSX.Element {
  return (
    <div className={classes.notice} role="status">
      <IconAlertTriangle size={14} />
      <div>{children}</div>
    </div>
  );
}
