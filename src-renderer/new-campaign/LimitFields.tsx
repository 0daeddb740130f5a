import { Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type JSX, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Measure, namesOf } from '../../src-shared/measures/measure.ts';
import { Hint, QuietButton } from '../components/controls.tsx';
import { LimitField, type LimitPart, type LimitStyle } from './LimitField.tsx';

interface Limits<Name extends string> {
  limits: { at(name: NoInfer<Name>): LimitPart };
  measures: Partial<Record<Name, Measure>>;
}

function entriesOf<Name extends string>({ limits, measures }: Limits<Name>): [LimitPart, Measure, boolean][] {
  const all = measures as Record<Name, Measure>;
  return namesOf(all).map((name) => {
    const field = limits.at(name);
    return [field, all[name], all[name].usual || field.value !== undefined];
  });
}

/** The usual limits, and those that have been added. */
export function LimitFields<Name extends string>({
  limits,
  measures,
  ...style
}: Limits<Name> & LimitStyle): JSX.Element[] {
  return entriesOf({ limits, measures }).flatMap(([field, measure, shown]) =>
    shown ? <LimitField key={field.path} field={field} measure={measure} {...style} /> : [],
  );
}

interface AddLimitProps<Name extends string> extends Limits<Name> {
  /** A limit with nothing typed in it yet. */
  fresh?: LimitPart['value'];
  children: string;
}

/** A menu of the limits that are not in view. The keyboard goes on in the one that is chosen. */
export function AddLimit<Name extends string>({
  fresh = {},
  children,
  ...limits
}: AddLimitProps<Name>): JSX.Element | false {
  const others = entriesOf(limits).filter(([, , shown]) => !shown);
  const [added, setAdded] = useState(false);
  function add({ set, path }: LimitPart): void {
    setAdded(true);
    flushSync(() => set(fresh));
    document.querySelector<HTMLElement>(`[data-limit="${path}"] input`)?.focus();
  }
  return (
    others.length > 0 && (
      <Menu position="bottom-start" returnFocus={!added} onOpen={() => setAdded(false)}>
        <Menu.Target>
          <QuietButton leftSection={<IconPlus size={14} />}>{children}</QuietButton>
        </Menu.Target>
        <Menu.Dropdown>
          {others.map(([field, { label, symbol }]) => (
            <Menu.Item
              key={field.path}
              rightSection={symbol !== label && <Hint ml="md">{symbol}</Hint>}
              onClick={() => add(field)}
            >
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    )
  );
}
