import { Checkbox, SegmentedControl, Stack, Text } from '@mantine/core';
import { type JSX, useState } from 'react';
import type { ShapeSpec } from '../../src-shared/problem/family.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { Panel } from '../components/Panel.tsx';
import { BaselineField } from './BaselineField.tsx';
import { CST_DEFAULTS, NACA_RANGES } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { GroupFaults, NumberField, PERCENT_OF_CHORD } from './inputs.tsx';
import { QuantityField } from './ranges.tsx';

type Shape<Family> = Field<Extract<ShapeSpec, { family: Family }>>;

const FAMILIES = [
  { value: 'naca4', label: 'NACA four-digit' },
  { value: 'cst', label: 'Free form (CST)' },
];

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
          <Text size="xs" c="dimmed" mt={4}>
            {meaning}, in {unit}
          </Text>
        </div>
      ))}
    </div>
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
      <NumberField
        field={shape.at('freedom')}
        label="Freedom"
        description="How far shapes may move from the baseline."
        w={260}
      />
    </div>
  );
}

function FlapFields({ problem }: { problem: Field<Problem> }): JSX.Element {
  const { shape, points } = problem.value;
  const flap = problem.at('shape').at('flap');
  const setFlap = (hinged: boolean): void =>
    problem.set({
      ...problem.value,
      shape: { ...shape, flap: hinged ? { hinge: 0.75 } : undefined },
      points: points.map((point) => ({ ...point, flap: hinged ? 0 : undefined })),
    });
  return (
    <div className={classes.row}>
      <Checkbox
        size="xs"
        w={260}
        label="Plain flap"
        description="Each point sets its angle, or varies it."
        checked={flap.value !== undefined}
        onChange={({ currentTarget }) => setFlap(currentTarget.checked)}
      />
      {flap.value && <NumberField field={flap.at('hinge')} label="Hinge at" {...PERCENT_OF_CHORD} />}
    </div>
  );
}

interface ShapePanelProps {
  problem: Field<Problem>;
  baselineNotes: string[] | undefined;
  onBaselineFile: (file: File) => void;
}

export function ShapePanel({ problem, baselineNotes, onBaselineFile }: ShapePanelProps): JSX.Element {
  const shape = problem.at('shape');
  const current = shape.value;
  const [setAside, setSetAside] = useState<ShapeSpec | null>(null);

  function switchFamily(): void {
    const { baseline, flap } = current;
    const kept = setAside?.family === current.family ? null : setAside;
    setSetAside(current);
    shape.set(
      (current.family === 'naca4'
        ? { family: 'cst', ...CST_DEFAULTS, ...kept, flap, baseline: baseline ?? 'NACA 2412' }
        : { family: 'naca4', ...NACA_RANGES, ...kept, flap, baseline: baseline || undefined }) as ShapeSpec,
    );
  }

  return (
    <Panel
      title="Shape"
      actions={
        <SegmentedControl
          size="xs"
          aria-label="Shape family"
          data={FAMILIES}
          value={current.family}
          onChange={switchFamily}
        />
      }
    >
      <Stack gap="sm">
        {current.family === 'naca4' && <NacaFields shape={narrowed(shape, current)} />}
        <BaselineField
          baseline={shape.at('baseline')}
          required={current.family === 'cst'}
          notes={baselineNotes}
          onFile={onBaselineFile}
        />
        {current.family === 'cst' && <CstFields shape={narrowed(shape, current)} />}
        <FlapFields problem={problem} />
        <GroupFaults path={shape.path} />
      </Stack>
    </Panel>
  );
}
