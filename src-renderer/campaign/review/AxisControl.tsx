import { RangeSlider } from '@mantine/core';
import { clamp, isEqual } from 'es-toolkit';
import { type JSX, memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { describeBounds } from '../../../src-shared/campaign/trail.ts';
import { axisDecimals, axisTitle, formatFixed, formatNumber } from '../../../src-shared/format.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { levelCount, levelsOf } from '../../../src-shared/problem/grid.ts';
import { allows, type Bounds, type Region } from '../../../src-shared/problem/region.ts';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import { changeDraft, keepUnread, unreadOf } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { boundsAllowing, boundsOn, rounded, withBounds, withEnds } from './bounds.ts';
import { regionShown } from './live-shortlist.tsx';
import classes from './Region.module.css';

const MOST_TOGGLES = 12;

interface AxisControlProps {
  axis: Axis;
  bounds: Bounds;
  onChange: (bounds: Bounds) => void;
}

function Levels({ axis, bounds, onChange }: AxisControlProps): JSX.Element {
  const levels = levelsOf(axis);
  function toggle(level: number, alone: boolean): void {
    const only = alone ? [level] : levels.filter((each) => allows(bounds, each) !== (each === level));
    if (only.length > 0) onChange(boundsAllowing(axis, only));
  }
  return (
    <div className={classes.levels} title="Click to allow or leave out a value. Shift-click allows it alone.">
      {levels.map((level) => (
        <button
          key={level}
          type="button"
          aria-pressed={allows(bounds, level)}
          onClick={({ shiftKey }) => toggle(level, shiftKey)}
        >
          {formatNumber(level)}
        </button>
      ))}
    </div>
  );
}

function Range({ axis, bounds, onChange }: AxisControlProps): JSX.Element {
  const store = useCampaignStore();
  const unread = useCampaign((campaign) =>
    unreadOf(campaign)?.axis === axis.name ? unreadOf(campaign) : undefined,
  );
  const { min, max } = bounds;
  const decimals = axisDecimals(axis);
  // An advisor's bounds may pass a feature's span. The thumb then rests at the end, and the bound stands.
  const [low, high] = [min, max].map((end) => clamp(end, axis.min, axis.max));
  const move = (ends: Partial<Bounds>): void =>
    onChange(withEnds(axis, bounds, ends.min ?? min, ends.max ?? max));
  const entry = (side: 'min' | 'max'): JSX.Element => (
    <NumberEntry
      size="xs"
      classNames={{ input: classes.bound }}
      // The notice under the region gives a fault, as there is no room here.
      inputWrapperOrder={['input']}
      styles={{ wrapper: { margin: 0 } }}
      aria-label={`${axis.label} ${side === 'min' ? 'from' : 'to'}`}
      kind={axis}
      value={unread?.side === side ? unread.text : bounds[side]}
      error={min > max}
      format={(number) => formatFixed(number, decimals)}
      onChange={(typed = axis[side], text) =>
        Number.isNaN(typed) ? keepUnread(store, { axis: axis.name, side, text }) : move({ [side]: typed })
      }
    />
  );
  return (
    <div className={classes.range}>
      {entry('min')}
      <RangeSlider
        size="xs"
        thumbSize={12}
        color="var(--fw-region)"
        label={null}
        min={axis.min}
        max={axis.max}
        step={axis.step ?? 10 ** -decimals}
        minRange={0}
        thumbFromLabel={`${axis.label}, lower bound`}
        thumbToLabel={`${axis.label}, upper bound`}
        value={[low, Math.max(low, high)]}
        onChange={([from, to]) =>
          move({
            min: from === low ? min : rounded(axis, from),
            max: to === high ? max : rounded(axis, to),
          })
        }
      />
      {entry('max')}
    </div>
  );
}

interface AxisRowProps {
  axis: Axis;
  proposed: Region;
}

/** One axis of the region: a set of values for a short stepped variable, and a range otherwise. */
export const AxisControl = memo(function AxisControl({ axis, proposed: region }: AxisRowProps): JSX.Element {
  const store = useCampaignStore();
  // Each row reads its own bounds, so that an edit redraws one row before the shortlist is asked for.
  const bounds = useCampaign(useShallow((campaign) => boundsOn(regionShown(campaign), axis)));
  const proposed = boundsOn(region, axis);
  const onChange = (next: Bounds): void =>
    changeDraft(store, { region: withBounds(regionShown(store.getState()), axis, next) });
  const control = { axis, bounds, onChange };
  const toggles = axis.step !== undefined && levelCount(axis) <= MOST_TOGGLES;
  return (
    <fieldset
      className={classes.axis}
      aria-label={axisTitle(axis)}
      data-edited={!isEqual(bounds, proposed) || undefined}
    >
      <span title={`${axisTitle(axis)}. Proposed: ${describeBounds(axis, proposed)}`}>
        {axis.label} <small>{axis.unit}</small>
      </span>
      {toggles ? <Levels {...control} /> : <Range {...control} />}
      {!toggles && bounds.only && <small className={classes.only}>Only {describeBounds(axis, bounds)}</small>}
    </fieldset>
  );
});
