import { Button, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import type { JSX } from 'react';
import { type DutyPoint, dutySchema, pointOfDuty } from '../../src-shared/duty/duty.ts';
import { formatCount, formatNumber } from '../../src-shared/format.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { DialogButtons, Hint } from '../components/controls.tsx';
import { Form } from '../components/Form.tsx';
import { BLANK_CALCULATOR, type CalculatorDraft, inSiUnits, UNITS } from './calculator-draft.ts';
import type { PointDraft } from './draft.ts';
import { type Fact, Facts } from './Facts.tsx';
import { FaultsContext, schemaFaults } from './faults.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { Choice, NumberField } from './inputs.tsx';

const MEDIA = [
  { value: 'air', label: 'Air' },
  { value: 'fresh-water', label: 'Fresh water' },
  { value: 'sea-water', label: 'Sea water' },
] as const;
const BOX = { w: 126 };
const OPTIONAL = { ...BOX, optional: true, placeholder: 'Optional' };

function DutyFields({ duty }: { duty: Field<CalculatorDraft> }): JSX.Element {
  const [medium, speedUnit, loadingUnit] = [duty.at('medium'), duty.at('speedUnit'), duty.at('loadingUnit')];
  return (
    <>
      <SegmentedControl
        size="xs"
        aria-label="Medium"
        data={[...MEDIA]}
        value={medium.value}
        onChange={medium.set}
      />
      <div className={classes.row}>
        <NumberField field={duty.at('chord')} label="Chord" unit="mm" scale={1000} data-autofocus {...BOX} />
        {medium.value === 'air' ? (
          <NumberField field={duty.at('altitude')} label="Altitude" unit="m" {...BOX} />
        ) : (
          <>
            <NumberField field={duty.at('temperature')} label="Temperature" unit="°C" {...BOX} />
            <NumberField field={duty.at('depth')} label="Depth" unit="m" {...OPTIONAL} />
          </>
        )}
      </div>
      <div className={classes.row}>
        <NumberField field={duty.at('speed')} label="Speed" {...BOX} />
        <NumberField field={duty.at('secondSpeed')} label="up to" aria-label="Speed up to" {...OPTIONAL} />
        <Choice
          label="Unit of speed"
          choices={UNITS.speed}
          value={speedUnit.value}
          onChange={speedUnit.set}
          {...BOX}
        />
      </div>
      <div className={classes.row}>
        <NumberField field={duty.at('loading')} label="Wing loading" {...OPTIONAL} />
        <Choice
          label="Unit of loading"
          choices={UNITS.loading}
          value={loadingUnit.value}
          onChange={loadingUnit.set}
          {...BOX}
        />
      </div>
    </>
  );
}

function factsOf({ re, reScaling, mach, cl, cpMin }: DutyPoint): Fact[] {
  const lift = typeof cl === 'object' ? `${cl.from} to ${cl.to}` : cl;
  return [
    [reScaling === 'fixed' ? 'Re' : 'Re √CL', formatCount(re)],
    ['Mach', formatNumber(mach)],
    ['CL', String(lift ?? 'Needs a wing loading')],
    ...(cpMin ? [['Cavitation begins at Cp', formatNumber(cpMin.min)] satisfies Fact] : []),
  ];
}

function Answer({ answer }: { answer: DutyPoint }): JSX.Element {
  return (
    <Stack gap="xs" role="status" className={classes.fold}>
      <Facts facts={factsOf(answer)} />
      {answer.cpMin && typeof answer.cl === 'object' && (
        <Hint>
          This Cp is for the top speed, and will limit the whole band. Give slow speeds a point of their own.
        </Hint>
      )}
    </Stack>
  );
}

interface CalculatorProps {
  /** Kept with the draft, as the next point is most likely of the same wing. */
  typed: Field<CalculatorDraft | undefined>;
  /** The point to fill; null while the calculator is closed. */
  point: Field<PointDraft> | null;
  onClose: () => void;
}

export function Calculator({ typed, point, onClose }: CalculatorProps): JSX.Element {
  const duty = narrowed(typed, typed.value ?? BLANK_CALCULATOR);
  const { data, error } = dutySchema.safeParse(inSiUnits(duty.value));
  const answer = data && pointOfDuty(data);
  const fits = answer && problemSchema.shape.points.safeParse([{ cl: 1, ...answer }]).success;
  function fill(): void {
    if (!point || !fits) return;
    const unplaced = answer.cl !== undefined && { alpha: undefined, alphaOf: undefined };
    point.set({ ...point.value, ...unplaced, ...answer });
    onClose();
  }
  return (
    <Modal opened={point !== null} onClose={onClose} title="A point from chord and speed">
      <Form onSubmit={fill}>
        <Stack gap="sm">
          <FaultsContext value={schemaFaults(error?.issues ?? [], [duty.path])}>
            <DutyFields duty={duty} />
          </FaultsContext>
          {answer && <Answer answer={answer} />}
          {answer && !fits && (
            <Text size="xs" c="failed" role="alert">
              No operating point can have these. Check the speed, the loading and their units.
            </Text>
          )}
          <DialogButtons onCancel={onClose}>
            <Button type="submit" disabled={!fits}>
              Fill the point
            </Button>
          </DialogButtons>
        </Stack>
      </Form>
    </Modal>
  );
}
