import { ActionIcon, Group, Stack } from '@mantine/core';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { type JSX, memo } from 'react';
import { SHAPE_MEASURES } from '../../src-shared/measures/shape.ts';
import { QuietButton } from '../components/controls.tsx';
import { Panel } from '../components/Panel.tsx';
import { CurvatureFields, hasCounts } from './CurvatureFields.tsx';
import type { ProblemDraft } from './draft.ts';
import { type Field, narrowed, sameProps } from './field.ts';
import classes from './form.module.css';
import { CheckField, GroupFaults, NumberField, PERCENT_OF_CHORD } from './inputs.tsx';
import { AddLimit, LimitFields } from './LimitFields.tsx';

const MAX_STATIONS = 12;
const LENGTH = { ...PERCENT_OF_CHORD, w: 112 };

export const ConstraintsPanel = memo(function ConstraintsPanel({
  constraints,
}: {
  constraints: Field<ProblemDraft['constraints']>;
}): JSX.Element {
  const { value = [], path, set } = constraints.at('thicknessAt');
  const stations = narrowed(
    { path, set: (all: typeof value) => set(all.length > 0 ? all : undefined) },
    value,
  );
  return (
    <Panel title="Shape limits" note="A design that breaks one is never solved.">
      <Stack gap="sm">
        <div className={classes.row}>
          <LimitFields limits={constraints} measures={SHAPE_MEASURES} w={LENGTH.w} />
        </div>
        {value.map((_, index) => (
          <fieldset key={index} className={classes.row} aria-label={`Station ${index + 1}`}>
            <div className={classes.cluster}>
              <NumberField
                field={stations.at(index).at('min')}
                label="Thickness at least"
                placeholder="any"
                word="baseline"
                optional
                {...LENGTH}
              />
              <NumberField
                field={stations.at(index).at('max')}
                label="at most"
                placeholder="any"
                word="baseline"
                optional
                {...LENGTH}
              />
            </div>
            <NumberField field={stations.at(index).at('x')} label="at station x" {...LENGTH} />
            <div className={classes.unlabelled}>
              <ActionIcon
                variant="subtle"
                color="neutral"
                aria-label={`Remove station ${index + 1}`}
                onClick={() => stations.set(value.toSpliced(index, 1))}
              >
                <IconTrash size={16} />
              </ActionIcon>
            </div>
          </fieldset>
        ))}
        <CurvatureFields constraints={constraints} />
        <GroupFaults path={constraints.path} />
        <Group gap={4} ml={-7}>
          <QuietButton
            leftSection={<IconPlus size={14} />}
            data-repeats
            disabled={value.length >= MAX_STATIONS}
            onClick={() => stations.set([...value, { x: 0.7 }])}
          >
            Thickness at a station
          </QuietButton>
          {!hasCounts(constraints.value) && (
            <QuietButton
              leftSection={<IconPlus size={14} />}
              onClick={() => constraints.at('reversals').set({})}
            >
              Curvature limit
            </QuietButton>
          )}
          <AddLimit limits={constraints} measures={SHAPE_MEASURES}>
            Other limit
          </AddLimit>
        </Group>
        <CheckField
          field={constraints.at('buildable')}
          label="Keep shapes buildable"
          hint="Fair curvature, a rear that keeps its depth, and a wedge with no hook. Surfaces never cross."
        />
      </Stack>
    </Panel>
  );
}, sameProps);
