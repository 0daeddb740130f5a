import { Button, Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { partition } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { type Measure, namesOf } from '../../src-shared/measures/measure.ts';
import { sidesOf } from '../../src-shared/problem/limits.ts';
import type { Limit, Sides } from '../../src-shared/problem/schema.ts';
import type { Typed } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { NumberField } from './inputs.tsx';
import { useWholeFault } from './ranges.tsx';

type LimitPart = Field<Typed<Limit> | undefined>;

/** About the width of a label's letter, in pixels. */
const LETTER = 6.2;

interface LimitFieldProps {
  field: LimitPart;
  measure: Measure;
  w: number;
  onFocus: () => void;
}

/** A least and a greatest value, each of which may be left empty. */
function LimitField({ field, measure, w, onFocus }: LimitFieldProps): JSX.Element {
  const { path, set } = field;
  const value = sidesOf((field.value ?? {}) as Limit, measure) as Typed<Sides>;
  const { symbol, unit, factor } = measure;
  const setOrDrop = (limit: Typed<Sides>): void =>
    set(Object.values(limit).some((bound) => bound !== undefined) ? limit : undefined);
  const limit = narrowed({ path, set: setOrDrop }, value);
  const shared = { scale: factor, unit, ...useWholeFault(path), placeholder: 'any', optional: true, onFocus };
  const label = `${symbol} at least`;
  return (
    <div className={classes.cluster}>
      <NumberField field={limit.at('min')} label={label} w={Math.max(w, LETTER * label.length)} {...shared} />
      <NumberField
        field={limit.at('max')}
        label="at most"
        aria-label={`${symbol} at most`}
        w={w}
        {...shared}
      />
    </div>
  );
}

interface LimitFieldsProps<Name extends string> {
  limits: { at(name: NoInfer<Name>): LimitPart };
  measures: Record<Name, Measure>;
  w?: number;
}

/** The usual limits and those that are set, with a menu of the others. */
export function LimitFields<Name extends string>({
  limits,
  measures,
  w = 84,
}: LimitFieldsProps<Name>): JSX.Element {
  // One that is in use stays, even when it is emptied.
  const [opened, setOpened] = useState<Name[]>([]);
  const open = (name: Name): void => setOpened((names) => (names.includes(name) ? names : [...names, name]));
  const [shown, others] = partition(
    namesOf(measures),
    (name) => measures[name].usual || opened.includes(name) || limits.at(name).value !== undefined,
  );
  return (
    <div className={classes.row}>
      {shown.map((name) => (
        <LimitField
          key={name}
          field={limits.at(name)}
          measure={measures[name]}
          w={w}
          onFocus={() => open(name)}
        />
      ))}
      {others.length > 0 && (
        <div className={classes.unlabelled}>
          <Menu position="bottom-start">
            <Menu.Target>
              <Button size="xs" variant="subtle" px={6} leftSection={<IconPlus size={14} />}>
                Other limit
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {others.map((name) => (
                <Menu.Item key={name} onClick={() => open(name)}>
                  {measures[name].label}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        </div>
      )}
    </div>
  );
}
