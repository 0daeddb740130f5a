import { ActionIcon, Tooltip } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconTrash } from '@tabler/icons-react';
import { pick } from 'es-toolkit';
import { type JSX, memo, useState } from 'react';
import { formatReynolds } from '../../src-shared/format.ts';
import { POINT_MEASURES } from '../../src-shared/measures/point.ts';
import type { OperatingPoint } from '../../src-shared/problem/schema.ts';
import { LIMITED_AT_POINTS } from '../../src-shared/problem/schema.ts';
import type { Typed } from './draft.ts';
import { isWithin, useFaults } from './faults.ts';
import { type Field, sameProps } from './field.ts';
import classes from './form.module.css';
import { Choice, GroupFaults, NumberField, PERCENT_OF_CHORD, TextField } from './inputs.tsx';
import { LimitFields } from './LimitFields.tsx';
import { QuantityField } from './ranges.tsx';

const GIVEN = { cl: { label: 'Lift' }, alpha: { label: 'Angle' } };
const FRESH = { cl: 0.6, alpha: 4 };
const RE_SCALINGS = { fixed: { label: 'Re is fixed' }, 'sqrt-cl': { label: 'Re √CL is fixed' } };
const DETAILS = ['reScaling', 'tripTop', 'tripBottom', ...LIMITED_AT_POINTS] as const;

function hasDetails(point: Typed<OperatingPoint>): boolean {
  const { reScaling, tripTop, tripBottom } = point;
  return (
    LIMITED_AT_POINTS.some((name) => point[name]) ||
    reScaling !== 'fixed' ||
    tripTop !== 1 ||
    tripBottom !== 1
  );
}

function Details({ point }: { point: Field<Typed<OperatingPoint>> }): JSX.Element {
  const { value, set } = point.at('reScaling');
  return (
    <>
      <div className={classes.row}>
        <Choice label="Reynolds number" choices={RE_SCALINGS} value={value} onChange={set} w={174} />
        <div className={classes.cluster}>
          <NumberField field={point.at('tripTop')} label="Trip, upper" {...PERCENT_OF_CHORD} />
          <NumberField field={point.at('tripBottom')} label="Trip, lower" {...PERCENT_OF_CHORD} />
        </div>
      </div>
      <LimitFields limits={point} measures={pick(POINT_MEASURES, LIMITED_AT_POINTS)} />
    </>
  );
}

interface PointRowProps {
  point: Field<Typed<OperatingPoint>>;
  number: number;
  hasFlap: boolean;
  /** Absent for the only point. */
  onRemove?: (index: number) => void;
}

export const PointRow = memo(function PointRow({
  point,
  number,
  hasFlap,
  onRemove,
}: PointRowProps): JSX.Element {
  const [opened, setOpened] = useState<boolean | null>(null);
  const faulty = useFaults(point.path).some(({ path }) =>
    DETAILS.some((key) => isWithin(path, point.at(key).path)),
  );
  const detailed = faulty || (opened ?? hasDetails(point.value));
  const given = point.value.alpha === undefined ? 'cl' : 'alpha';
  function hold(held: keyof typeof GIVEN): void {
    point.at(given).switchTo({ from: 'given', to: 'solved', fresh: undefined });
    point.at(held).switchTo({ from: 'solved', to: 'given', fresh: FRESH[held] });
  }
  return (
    <fieldset className={classes.point} aria-label={`Point ${number}`}>
      <span className={classes.pointNumber}>{number}</span>
      <div className={classes.row}>
        <TextField field={point.at('name')} label="Label" placeholder="Optional" w={96} />
        <Choice label="At a given" choices={GIVEN} value={given} onChange={hold} w={80} />
        {given === 'cl' ? (
          <QuantityField field={point.at('cl')} label="CL" span={0.4} width={60} />
        ) : (
          <QuantityField field={point.at('alpha')} label="α" unit="°" span={4} width={60} />
        )}
        <div className={classes.cluster}>
          <NumberField
            field={point.at('re')}
            label={point.value.reScaling === 'fixed' ? 'Re' : 'Re √CL'}
            format={formatReynolds}
            w={76}
          />
          <NumberField field={point.at('ncrit')} label="Ncrit" w={56} />
          <NumberField field={point.at('mach')} label="Mach" w={56} />
          <NumberField field={point.at('weight')} label="Weight" w={56} />
        </div>
        {hasFlap && <QuantityField field={point.at('flap')} label="Flap" unit="°" span={10} width={64} />}
        <div className={classes.pointActions}>
          <Tooltip label="Re √CL, transition trips, and limits">
            <ActionIcon
              variant={detailed ? 'light' : 'subtle'}
              color={detailed ? 'accent' : 'baseline'}
              aria-label="Trips and limits"
              aria-expanded={detailed}
              onClick={() => setOpened(!detailed)}
            >
              <IconAdjustmentsHorizontal size={16} />
            </ActionIcon>
          </Tooltip>
          {onRemove && (
            <ActionIcon
              variant="subtle"
              color="neutral"
              aria-label={`Remove point ${number}`}
              onClick={() => onRemove(number - 1)}
            >
              <IconTrash size={16} />
            </ActionIcon>
          )}
        </div>
      </div>
      {detailed && (
        // Once in use, the details stay open, even when the last of them is emptied.
        <fieldset className={classes.details} aria-label="Details" onFocus={() => setOpened(true)}>
          <Details point={point} />
        </fieldset>
      )}
      <GroupFaults path={point.path} />
    </fieldset>
  );
}, sameProps);
