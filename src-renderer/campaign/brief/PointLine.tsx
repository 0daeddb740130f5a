import type { JSX } from 'react';
import { formatReynolds } from '../../../src-shared/format.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import { describePoint } from '../../../src-shared/problem/brief-lines.ts';
import { describeGiven } from '../../../src-shared/problem/describe-point.ts';
import type { OperatingPoint } from '../../../src-shared/problem/schema.ts';
import classes from './Brief.module.css';
import { SignedEntry } from './SignedEntry.tsx';

interface PointLineProps {
  name: string;
  point: OperatingPoint;
  /** A lone point's weight means nothing. */
  isWeighted: boolean;
  readOnly: boolean;
  onChange(point: OperatingPoint): void;
}

/** What changes most often. The rest of a point is in the full form. */
export function PointLine({ name, point, isWeighted, readOnly, onChange }: PointLineProps): JSX.Element {
  const given = point.alpha === undefined ? 'cl' : 'alpha';
  const { symbol } = OUTPUTS[given];
  const stated = point[given];
  const isFixed = point.reScaling === 'fixed';
  const entry = (field: typeof given | 're' | 'weight', value: number, words: string) => ({
    'aria-label': `${words} of ${name}`,
    readOnly,
    value,
    onChange: (typed = Number.NaN) => onChange({ ...point, [field]: typed }),
  });
  return (
    <li className={classes.line}>
      <div className={classes.name} title={describePoint(point)}>
        {name} <span>{typeof stated !== 'number' && describeGiven(point)}</span>
      </div>
      {typeof stated === 'number' && <SignedEntry sign={symbol} w={68} {...entry(given, stated, symbol)} />}
      <SignedEntry
        sign={isFixed ? 'Re' : 'Re √CL'}
        format={formatReynolds}
        w={(isWeighted ? 72 : 80) + (isFixed ? 0 : 30)}
        {...entry('re', point.re, 'Re')}
      />
      {isWeighted && (
        <SignedEntry sign="×" w={48} title="Weight" {...entry('weight', point.weight, 'Weight')} />
      )}
    </li>
  );
}
