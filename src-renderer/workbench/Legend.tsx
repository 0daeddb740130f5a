import { Text } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import classes from './workbench.module.css';

export interface LegendEntry {
  name: string;
  color: string;
  dashed?: boolean;
}

/** One key for a group of plots. `children` is a remark at its end. */
export function Legend({ entries, children }: { entries: LegendEntry[]; children?: ReactNode }): JSX.Element {
  return (
    <div className={classes.legend}>
      {entries.map(({ name, color, dashed }) => (
        <span key={color + name}>
          <svg width={18} height={4} aria-hidden="true">
            <path d="M0 2H18" stroke={color} strokeWidth={2} strokeDasharray={dashed ? '5 3' : undefined} />
          </svg>
          <Text span inherit truncate>
            {name}
          </Text>
        </span>
      ))}
      <Text inherit c="dimmed">
        {children}
      </Text>
    </div>
  );
}
