import { Button, Group, Modal, SimpleGrid, Stack } from '@mantine/core';
import { attempt, difference } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { describeBounds } from '../../../src-shared/campaign/trail.ts';
import { checkedDesigns } from '../../../src-shared/campaign/typed-design.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { axisDecimals, formatAxisValue, formatFixed } from '../../../src-shared/format.ts';
import type { Axis, Design } from '../../../src-shared/problem/design.ts';
import { SectionDrawing } from '../../chart/SectionDrawing.tsx';
import { Form } from '../../components/Form.tsx';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import prose from '../../open-campaign/hypothesis/MarkedText.module.css';
import { useCampaign } from '../../open-campaign/store.ts';
import { Notice } from './Block.tsx';

interface DesignDialogProps {
  initial: Design;
  /** Designs that it must differ from, besides those tried. */
  others?: Design[];
  onUse: (design: Design) => void;
  onClose: () => void;
}

/** A design typed by its variables or, for a free-form shape, by the features that it should have. */
export function DesignDialog({ initial, others = [], onUse, onClose }: DesignDialogProps): JSX.Element {
  const space = useSpace();
  const live = useCampaign((campaign) => campaign.live);
  // Features are always reached from `base`, so the digits passed on the way to a number leave no trace.
  const [{ base, targets }, setTyped] = useState({ base: initial, targets: {} as Record<string, number> });
  const readable = (values: Design): Design =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => Number.isFinite(value)));
  const typed =
    Object.keys(targets).length > 0 ? space.moveTo(space.snap(readable(base)), readable(targets)) : base;
  const drawable = space.snap(readable(typed));
  const reached = space.measure(drawable);
  const [fault, checked] = attempt(() => checkedDesigns(live, [typed, ...others])[0]);

  function field(axis: Axis): JSX.Element {
    const { name, kind } = axis;
    const missed =
      name in targets && !(Math.abs(targets[name] - reached[name]) < 0.01 * (axis.max - axis.min));
    return (
      <NumberEntry
        key={name}
        size="xs"
        label={axis.label}
        data-autofocus={axis === space.designerAxes[0] || undefined}
        unit={axis.unit}
        description={describeBounds(axis, axis)}
        error={missed && `Reaches ${formatAxisValue(axis, reached[name])}`}
        value={kind === 'variable' ? typed[name] : (targets[name] ?? reached[name])}
        format={(value) => formatFixed(value, axisDecimals(axis))}
        onChange={(value = Number.NaN) =>
          setTyped(
            kind === 'variable'
              ? { base: { ...typed, [name]: value }, targets: {} }
              : { base, targets: { ...targets, [name]: value } },
          )
        }
      />
    );
  }

  function use(): void {
    if (!checked) return;
    onUse(checked);
    onClose();
  }

  const weights = difference(space.variables, space.designerAxes);
  return (
    <Modal opened onClose={onClose} title="Type a design" size="lg">
      <Form onSubmit={use}>
        <Stack gap="sm">
          <SectionDrawing
            label="The typed section"
            height={150}
            live
            outlines={[
              {
                name: `${space.label(drawable)}, unsolved`,
                section: space.section(drawable),
                color: 'predicted',
                dashed: true,
                camberLine: true,
              },
            ]}
          />
          <SimpleGrid cols={space.designerAxes.length === 4 ? 4 : 3}>
            {space.designerAxes.map(field)}
          </SimpleGrid>
          {weights.length > 0 && (
            <details className={prose.details}>
              <summary>The shape’s own variables</summary>
              <SimpleGrid cols={4}>{weights.map(field)}</SimpleGrid>
            </details>
          )}
          {fault !== null && <Notice>{messageOf(fault)}</Notice>}
          <Group justify="flex-end" gap="xs">
            {!space.admits(drawable) && (
              <Button
                variant="light"
                mr="auto"
                onClick={() => setTyped({ base: space.repair(drawable) ?? drawable, targets: {} })}
              >
                Take the nearest within the limits
              </Button>
            )}
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!checked}>
              Use this design
            </Button>
          </Group>
        </Stack>
      </Form>
    </Modal>
  );
}
