import { Text } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import classes from './workbench.module.css';

export interface LegendEntry {
  name: string;
  color: string;
  dashed?: boolean;
  /** It has single results, and no line. */
  asDots?: boolean;
}

/** One key for a group of plots. `children` is a remark at its end. */
export function Legend({ entries, children }: { entries: LegendEntry[]; children?: ReactNode }): JSX.Element {
  return (
    <div className={classes.legend}>
      {entries.map(({ name, color, dashed, asDots }) => (
        <span key={color + name}>
          <svg width={18} height={8} aria-hidden="true">
            {asDots ? (
              <circle cx={9} cy={4} r={4} fill={color} />
            ) : (
              <path d="M0 4H18" stroke={color} strokeWidth={2} strokeDasharray={dashed ? '5 3' : undefined} />
            )}
          </svg>
          <Text span inherit>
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
