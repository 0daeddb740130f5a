import { ActionIcon, Tooltip } from '@mantine/core';
import { IconArrowsHorizontal } from '@tabler/icons-react';
import type { JSX } from 'react';
import { tidy } from '../../src-shared/formats/numbers.ts';
import type { Band, Quantity } from '../../src-shared/problem/schema.ts';
import type { Typed } from './draft.ts';
import { useFaults } from './faults.ts';
import { type Field, narrowed, type Part } from './field.ts';
import classes from './form.module.css';
import { NumberField } from './inputs.tsx';

/** Whether a fault lies in the range as a whole, such as a least value above the greatest. */
export function useWholeFault(path: string): { error?: true } {
  return useFaults(path).some((fault) => fault.path === path) ? { error: true } : {};
}

interface EndsProps {
  path: string;
  ends: [Field<number | string>, Field<number | string>];
  label: string;
  unit?: string;
  width: number;
}

function Ends({ path, ends: [from, to], label, unit, width }: EndsProps): JSX.Element {
  const shared = { unit, w: width, ...useWholeFault(path) };
  return (
    <>
      <NumberField field={from} label={`${label} from`} {...shared} />
      <NumberField field={to} label="to" aria-label={`${label} to`} {...shared} />
    </>
  );
}

export function BandField({
  field,
  ...shown
}: { field: Field<Typed<Band>> } & Omit<EndsProps, 'path' | 'ends'>): JSX.Element {
  return (
    <div className={classes.cluster}>
      <Ends path={field.path} ends={[field.at('from'), field.at('to')]} {...shown} />
    </div>
  );
}

interface QuantityFieldProps {
  field: Part<Typed<Quantity>> | Part<Typed<Quantity> | undefined> | Part<Typed<Quantity | Band> | undefined>;
  /** The symbol. */
  label: string;
  unit?: string;
  /** The width of the range that a fixed value first opens into. */
  span: number;
  width?: number;
}

/** A fixed number, or a range for the search to explore. */
export function QuantityField(props: QuantityFieldProps): JSX.Element {
  const { field, label, unit, span, width = 72 } = props;
  const { value = 0, path, set, switchTo } = field as Part<Typed<Quantity> | undefined>;
  const fixed = typeof value !== 'object';
  const range = fixed ? null : narrowed({ path, set }, value);
  function toggle(): void {
    const max = typeof value === 'number' ? tidy(value + span) : '';
    if (fixed) switchTo({ from: 'fixed', to: 'range', fresh: { min: value, max } });
    else switchTo({ from: 'range', to: 'fixed', fresh: value.min });
  }
  return (
    <div className={classes.cluster}>
      {fixed && (
        <NumberField
          field={narrowed<number | string>({ path, set }, value)}
          label={label}
          unit={unit}
          w={width}
        />
      )}
      {range && (
        <>
          <Ends
            path={path}
            ends={[range.at('min'), range.at('max')]}
            label={label}
            unit={unit}
            width={width}
          />
          <NumberField
            field={range.at('step')}
            label="step"
            aria-label={`${label} step`}
            placeholder="any"
            w={52}
            optional
          />
        </>
      )}
      <div className={classes.unlabelled}>
        <Tooltip label={fixed ? 'Let the search vary this' : 'Fix this at one value'}>
          <ActionIcon
            variant={fixed ? 'subtle' : 'light'}
            color={fixed ? 'neutral' : 'accent'}
            aria-label={`Vary ${label}`}
            aria-pressed={!fixed}
            onClick={toggle}
          >
            <IconArrowsHorizontal size={16} />
          </ActionIcon>
        </Tooltip>
      </div>
    </div>
  );
}
