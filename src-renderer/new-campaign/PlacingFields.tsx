import { NativeSelect } from '@mantine/core';
import type { JSX } from 'react';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import type { PointDraft } from './draft.ts';
import { useInputError } from './faults.ts';
import { type Field, narrowed } from './field.ts';
import { Choice } from './inputs.tsx';
import { isTypedBand, PLACINGS, placed, placingOf } from './point-drafts.ts';
import { BandField, QuantityField } from './ranges.tsx';

/** The points whose angle one may take, and the one whose angle it takes. */
export interface Leaders {
  offered: { index: number; name: string }[];
  chosen: PointDraft['alphaOf'];
}

interface PlacingFieldsProps {
  point: Field<PointDraft>;
  leaders: Leaders;
}

const SPANS = { cl: 0.4, alpha: 4 };
const WIDTH = 60;

function Place({ point, leaders }: PlacingFieldsProps): JSX.Element {
  const { key } = PLACINGS[placingOf(point.value)];
  const leader = point.at('alphaOf');
  const error = useInputError(leader.path);
  if (key === 'alphaOf') {
    return (
      <NativeSelect
        size="xs"
        w={2 * WIDTH + 6}
        label="The angle of"
        data={leaders.offered.map(({ index, name }) => ({ value: String(index), label: name }))}
        value={leaders.chosen}
        onChange={({ currentTarget }) => leader.set(Number(currentTarget.value))}
        error={error}
      />
    );
  }
  const field = point.at(key);
  const shown = { label: OUTPUTS[key].symbol, unit: OUTPUTS[key].unit, width: WIDTH };
  if (isTypedBand(field.value)) return <BandField field={narrowed(field, field.value)} {...shown} />;
  return <QuantityField field={field} span={SPANS[key]} {...shown} />;
}

/** Where on the polar a point lies. */
export function PlacingFields({ point, leaders }: PlacingFieldsProps): JSX.Element {
  const first = leaders.offered.at(0);
  return (
    <>
      <Choice
        label="At"
        choices={PLACINGS}
        disabled={first ? [] : ['alphaOf']}
        value={placingOf(point.value)}
        onChange={(to) => point.set(placed(point.value, to, first?.index))}
        w={138}
      />
      <Place point={point} leaders={leaders} />
    </>
  );
}
