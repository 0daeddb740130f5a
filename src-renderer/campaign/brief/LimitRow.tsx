import { NativeSelect } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import type { LimitLine } from '../../../src-shared/problem/brief-lines.ts';
import type { Sides } from '../../../src-shared/problem/schema.ts';
import classes from './Brief.module.css';
import { SignedEntry } from './SignedEntry.tsx';

type Box = { sign: string; words: string; sides: (keyof Sides)[] };
const AT_LEAST: Box = { sign: '≥', words: 'at least', sides: ['min'] };
const AT_MOST: Box = { sign: '≤', words: 'at most', sides: ['max'] };
const EXACTLY: Box = { sign: '=', words: 'exactly', sides: ['min', 'max'] };

/** They follow the limit as it is in force, so that no box comes or goes while one is typed in. */
function boxesOf({ limit: { min, max }, measure: { better } }: LimitLine): Box[] {
  if (min !== undefined && min === max) return [EXACTLY];
  if (!better || (better > 0 ? max : min) !== undefined) return [AT_LEAST, AT_MOST];
  return [better > 0 ? AT_LEAST : AT_MOST];
}

interface LimitRowProps {
  line: LimitLine;
  inForce: LimitLine;
  price: ReactNode;
  readOnly: boolean;
  onChange(limit: Sides): void;
  /** For a limit that is being added: the points that it can be moved to. */
  points?: { choices: { value: string; label: string }[]; onPick(point: number): void };
}

export function LimitRow({ line, inForce, price, readOnly, onChange, points }: LimitRowProps): JSX.Element {
  const { label, measure, limit, place } = line;
  const { factor = 1, unit } = measure;
  return (
    <li data-limit={label}>
      <div className={classes.line}>
        <div className={classes.name} title={`${measure.label}. Clear its boxes to lift the limit.`}>
          {points ? measure.symbol : label} <span>{unit && label.endsWith(unit) ? `(${unit})` : unit}</span>
        </div>
        {points && (
          <NativeSelect
            size="xs"
            w={104}
            aria-label={`Point for ${measure.symbol}`}
            data={points.choices}
            value={place.point}
            onChange={({ currentTarget }) => points.onPick(Number(currentTarget.value))}
          />
        )}
        {boxesOf(inForce).map(({ sign, words, sides }) => {
          const value = limit[sides[0]];
          return (
            <SignedEntry
              key={sign}
              sign={sign}
              aria-label={`${label} ${words}`}
              word="baseline"
              placeholder="any"
              readOnly={readOnly}
              kind={{ unit }}
              value={typeof value === 'number' ? tidy(factor * value) : value}
              onChange={(number, text) => {
                const isWord = text.trim().toLowerCase() === 'baseline';
                const side = isWord ? 'baseline' : number && tidy(number / factor);
                onChange({ ...limit, ...Object.fromEntries(sides.map((name) => [name, side])) });
              }}
            />
          );
        })}
      </div>
      <div className={classes.price}>{price}</div>
    </li>
  );
}
