import { ActionIcon, Group, TextInput, Tooltip } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconCalculator, IconTrash } from '@tabler/icons-react';
import { omitBy, pickBy } from 'es-toolkit';
import { type JSX, memo, useState } from 'react';
import { formatReynolds } from '../../src-shared/format.ts';
import { OUTPUTS, type PointMeasure } from '../../src-shared/measures/point.ts';
import { QuietButton } from '../components/controls.tsx';
import type { PointDraft } from './draft.ts';
import { isWithin, useFaults, useInputError } from './faults.ts';
import { type Field, sameProps } from './field.ts';
import classes from './form.module.css';
import { GroupFaults, NumberField } from './inputs.tsx';
import { AddLimit, LimitFields } from './LimitFields.tsx';
import { type Leaders, PlacingFields } from './PlacingFields.tsx';
import { DETAILS, hasDetails, LIMITED_MEASURES, PointDetails } from './PointDetails.tsx';
import { QuantityField } from './ranges.tsx';

const isOfStall = ({ needs }: PointMeasure): boolean => needs.some((output) => OUTPUTS[output].atStall);
const STALL_MEASURES = pickBy(LIMITED_MEASURES, isOfStall);
const OTHER_MEASURES = omitBy(LIMITED_MEASURES, isOfStall);

interface PointRowProps {
  point: Field<PointDraft>;
  index: number;
  leaders: Leaders;
  hasFlap: boolean;
  onRename: (index: number, name: string) => void;
  onCalculate: (index: number) => void;
  /** Absent for the only point. */
  onRemove?: (index: number) => void;
}

export const PointRow = memo(function PointRow(props: PointRowProps): JSX.Element {
  const { point, index, leaders, hasFlap, onRename, onCalculate, onRemove } = props;
  const [opened, setOpened] = useState<boolean | null>(null);
  const faulty = useFaults(point.path).some(({ path }) =>
    DETAILS.some((key) => isWithin(path, point.at(key).path)),
  );
  const detailed = faulty || (opened ?? hasDetails(point.value));
  return (
    <fieldset className={classes.point} aria-label={`Point ${index + 1}`}>
      <span className={classes.pointNumber}>{index + 1}</span>
      <div className={classes.row}>
        <TextInput
          size="xs"
          w={88}
          label="Label"
          placeholder="Optional"
          value={point.value.name ?? ''}
          onChange={({ currentTarget }) => onRename(index, currentTarget.value)}
          error={useInputError(point.at('name').path)}
        />
        <PlacingFields point={point} leaders={leaders} />
        <div className={classes.cluster}>
          <NumberField
            field={point.at('re')}
            label={point.value.reScaling === 'fixed' ? 'Re' : 'Re √CL'}
            format={formatReynolds}
            w={76}
          />
          <NumberField field={point.at('ncrit')} label="Ncrit" w={52} />
          <NumberField field={point.at('mach')} label="Mach" w={60} />
          <NumberField field={point.at('weight')} label="Weight" w={56} />
        </div>
        {hasFlap && <QuantityField field={point.at('flap')} label="Flap" unit="°" span={10} width={64} />}
        <div className={classes.pointActions}>
          <Tooltip label="Re √CL, transition trips, and an objective or target of its own">
            <ActionIcon
              variant={detailed ? 'light' : 'subtle'}
              color={detailed ? 'accent' : 'neutral'}
              aria-label="Trips and aim"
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
              aria-label={`Remove point ${index + 1}`}
              onClick={() => onRemove(index)}
            >
              <IconTrash size={16} />
            </ActionIcon>
          )}
        </div>
      </div>
      {detailed && (
        // Once in use, the details stay open, even when the last of them is emptied.
        <fieldset className={classes.details} aria-label="Details" onFocus={() => setOpened(true)}>
          <PointDetails point={point} />
        </fieldset>
      )}
      <div className={classes.row}>
        <LimitFields limits={point} measures={LIMITED_MEASURES} />
      </div>
      <GroupFaults path={point.path} />
      <Group gap={4} ml={-7}>
        <AddLimit limits={point} measures={STALL_MEASURES}>
          Stall limit
        </AddLimit>
        <AddLimit limits={point} measures={OTHER_MEASURES}>
          Other limit
        </AddLimit>
        <QuietButton leftSection={<IconCalculator size={14} />} onClick={() => onCalculate(index)}>
          From chord and speed…
        </QuietButton>
      </Group>
    </fieldset>
  );
}, sameProps);
