import { Checkbox, SegmentedControl, Stack } from '@mantine/core';
import type { JSX } from 'react';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import type { ShapeSpec } from '../../src-shared/problem/family.ts';
import { Hint } from '../components/controls.tsx';
import { Panel } from '../components/Panel.tsx';
import { BaselineField } from './BaselineField.tsx';
import { type ProblemDraft, type Typed, withFamily, withSymmetry } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { GroupFaults, NumberField, PERCENT_OF_CHORD } from './inputs.tsx';
import { QuantityField } from './ranges.tsx';

type Shape<Family> = Field<Typed<Extract<ShapeSpec, { family: Family }>>>;

const CHOICES = (Object.keys(FAMILIES) as ShapeSpec['family'][]).map((value) => ({
  value,
  label: FAMILIES[value].label,
}));

const DIGITS = [
  { name: 'm', meaning: 'Camber', unit: '% of chord', span: 2 },
  { name: 'p', meaning: 'Camber position', unit: 'tenths of chord', span: 2 },
  { name: 't', meaning: 'Thickness', unit: '% of chord', span: 4 },
] as const;

function NacaFields({ shape }: { shape: Shape<'naca4'> }): JSX.Element {
  return (
    <div className={classes.grid}>
      {DIGITS.map(({ name, meaning, unit, span }) => (
        <div key={name}>
          <QuantityField field={shape.at(name)} label={name} span={span} width={60} />
          <Hint mt={4}>
            {meaning}, in {unit}
          </Hint>
        </div>
      ))}
    </div>
  );
}

function FreedomField({ shape }: { shape: Shape<'cst'> }): JSX.Element {
  return (
    <NumberField
      field={shape.at('freedom')}
      label="Freedom"
      description="How far shapes may move from the baseline."
      placeholder="As far as the job needs"
      optional
      w={260}
    />
  );
}

function CstFields({ shape }: { shape: Shape<'cst'> }): JSX.Element {
  return (
    <div className={classes.row}>
      <NumberField
        field={shape.at('order')}
        label="Order"
        description="Higher fits finer detail, and needs more designs."
        w={260}
      />
      <FreedomField shape={shape} />
    </div>
  );
}

function FlapFields({ problem }: { problem: Field<ProblemDraft> }): JSX.Element {
  const flap = problem.at('shape').at('flap');
  const points = problem.at('points');
  function setFlap(hinged: boolean): void {
    const choices = hinged ? { from: 'off', to: 'on' } : { from: 'on', to: 'off' };
    flap.switchTo({ ...choices, fresh: hinged ? { hinge: 0.75 } : undefined });
    for (const index of points.value.keys()) {
      points
        .at(index)
        .at('flap')
        .switchTo({ ...choices, fresh: hinged ? 0 : undefined });
    }
  }
  return (
    <>
      <Checkbox
        size="xs"
        className={classes.tick}
        label="Plain flap"
        description="Each point sets its angle, or varies it."
        checked={flap.value !== undefined}
        onChange={({ currentTarget }) => setFlap(currentTarget.checked)}
      />
      {flap.value && <NumberField field={flap.at('hinge')} label="Hinge at" {...PERCENT_OF_CHORD} />}
    </>
  );
}

interface ShapePanelProps {
  problem: Field<ProblemDraft>;
  baselineNotes: string[] | undefined;
  onBaselineFile: (file: File) => void;
}

export function ShapePanel({ problem, baselineNotes, onBaselineFile }: ShapePanelProps): JSX.Element {
  const shape = problem.at('shape');
  const current = shape.value;
  return (
    <Panel
      title="Shape"
      actions={
        <SegmentedControl
          size="xs"
          aria-label="Shape family"
          data={CHOICES}
          value={current.family}
          onChange={(family) => problem.set(withFamily(problem.value, family))}
        />
      }
    >
      <Stack gap="sm">
        {current.family === 'naca4' && <NacaFields shape={narrowed(shape, current)} />}
        <BaselineField
          baseline={shape.at('baseline')}
          required={FAMILIES[current.family].freeForm}
          notes={baselineNotes}
          onFile={onBaselineFile}
        />
        {current.family === 'cst' && <CstFields shape={narrowed(shape, current)} />}
        <div className={classes.row}>
          <NumberField
            field={shape.at('trailingEdgeGap')}
            label="Trailing-edge gap"
            placeholder="Unchanged"
            optional
            {...PERCENT_OF_CHORD}
            w={132}
          />
          <Checkbox
            size="xs"
            className={classes.tick}
            label="Symmetric"
            description="As for a fin or a strut."
            checked={current.symmetric ?? false}
            onChange={({ currentTarget }) => shape.set(withSymmetry(current, currentTarget.checked))}
          />
          <FlapFields problem={problem} />
        </div>
        <GroupFaults path={shape.path} />
      </Stack>
    </Panel>
  );
}

/** The part of the shape that can change in a campaign that is under way. */
export function BoundsPanel({ problem }: { problem: Field<ProblemDraft> }): JSX.Element {
  const shape = problem.at('shape');
  const current = shape.value;
  return (
    <Panel title="Shape" note="Another family, baseline or evaluator takes a new campaign.">
      <Stack gap="sm">
        {current.family === 'naca4' && <NacaFields shape={narrowed(shape, current)} />}
        <div className={classes.row}>
          {current.family === 'cst' && <FreedomField shape={narrowed(shape, current)} />}
          <FlapFields problem={problem} />
        </div>
        <GroupFaults path={shape.path} />
      </Stack>
    </Panel>
  );
}
