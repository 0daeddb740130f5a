import { ActionIcon, Menu } from '@mantine/core';
import { IconDotsVertical } from '@tabler/icons-react';
import type { JSX } from 'react';
import type { Measure } from '../../src-shared/measures/measure.ts';
import { sidesOf } from '../../src-shared/problem/limits.ts';
import type { Limit, Sides } from '../../src-shared/problem/schema.ts';
import type { Typed } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { NumberField } from './inputs.tsx';
import { useWholeFault } from './ranges.tsx';

/** A box that is in view but blank holds '', and `{}` is a limit whose usual boxes are. */
type TypedLimit = Typed<Limit> | undefined;
export type LimitPart = Field<TypedLimit>;
type Side = keyof Sides;

export interface LimitStyle {
  isTarget?: boolean;
  w?: number;
}

/** About the width of a label's letter, in pixels. */
const LETTER = 6.4;
const SIDES: Side[] = ['min', 'max'];
const WORDS = { min: 'at least', max: 'at most' };

/** Where more or less is always better, the other side is seldom wanted. */
function sidesShown(sides: Typed<Sides>, { better }: Measure): Side[] {
  if (!better) return SIDES;
  const stated = SIDES.filter((side) => sides[side] !== undefined);
  return stated.length > 0 ? stated : [better > 0 ? 'min' : 'max'];
}

function wordsFor({ min, max }: Sides): string {
  if (min === max) return 'exactly';
  return max === undefined ? WORDS.min : WORDS.max;
}

/** The other forms that a limit can take, each keeping what it can of this one. */
function formsOf(limit: TypedLimit, { better, usual }: Measure): [string, TypedLimit][] {
  const { min = '', max = '' } = typeof limit === 'object' ? limit : { min: limit };
  const ofBaseline: [string, TypedLimit][] = better
    ? [['No worse than the baseline', 'baseline']]
    : [
        ["At least the baseline's", { min: 'baseline' }],
        ["At most the baseline's", { max: 'baseline' }],
        ["Equal to the baseline's", 'baseline'],
      ];
  return [
    ['Between two values', { min, max }],
    ['One value', [min, max].find((side) => side !== '' && side !== 'baseline') ?? ''],
    ...ofBaseline,
    [usual ? 'Clear' : 'Remove', undefined],
  ];
}

interface LimitFieldProps extends LimitStyle {
  field: LimitPart;
  measure: Measure;
}

/** A least and a greatest value, or one to match. Each is a number, the baseline's own, or blank. */
export function LimitField({ field, measure, isTarget, w = 84 }: LimitFieldProps): JSX.Element {
  const { value = {}, path } = field;
  const { symbol, unit, factor } = measure;
  const whole = useWholeFault(path);
  const boxes: [Field<number | string | undefined>, string][] =
    typeof value === 'object'
      ? sidesShown(value, measure).map((side) => [narrowed(field, value).at(side), WORDS[side]])
      : [
          [
            narrowed<number | string | undefined>(field, value),
            wordsFor(sidesOf(value as Limit, measure, isTarget)),
          ],
        ];
  return (
    <div className={classes.cluster} data-limit={path}>
      {boxes.map(([box, words], place) => {
        const name = `${isTarget ? 'Target ' : ''}${symbol} ${words}`;
        const label = place === 0 ? name : words;
        return (
          <NumberField
            key={box.path}
            field={box}
            label={label}
            aria-label={name}
            w={Math.max(w, LETTER * label.length, LETTER * (unit.length + 11))}
            scale={factor}
            unit={unit}
            word="baseline"
            placeholder={isTarget && typeof value !== 'object' ? undefined : 'any'}
            {...(typeof value === 'object' && whole)}
          />
        );
      })}
      <div className={classes.unlabelled}>
        <Menu position="bottom-start">
          <Menu.Target>
            <ActionIcon
              variant="subtle"
              color="neutral"
              w={20}
              miw={20}
              ml={-4}
              aria-label={`Kind of ${symbol} limit`}
            >
              <IconDotsVertical size={14} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {formsOf(field.value, measure).map(([label, form]) => (
              <Menu.Item key={label} onClick={() => field.set(form)}>
                {label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </div>
    </div>
  );
}
