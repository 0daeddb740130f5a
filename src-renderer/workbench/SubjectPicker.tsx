import { Select } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import { type JSX, useMemo } from 'react';
import { nameDesign } from '../../src-shared/campaign/design-name.ts';
import { placeAmong } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { subjectName } from '../../src-shared/campaign/subject.ts';
import { formatObjective } from '../../src-shared/format.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { Hint } from '../components/controls.tsx';
import { useCampaign } from '../open-campaign/store.ts';

const OPTIONS_AT_ONCE = 100;

/** The baseline and the best come first, then the newest. */
function optionsOf({
  problem,
  observations,
  pending,
  best,
}: CampaignState): { value: string; label: string }[] {
  const { symbol } = describeObjective(problem);
  const { baseline } = designSpace(problem);
  const option = (index: number, ...facts: (string | false)[]): { value: string; label: string } => ({
    value: String(index),
    label: [subjectName(index), ...facts].filter(Boolean).join(' · '),
  });
  const solved = observations.map(({ index, outcome: { objective, status } }) =>
    option(
      index,
      objective !== null && `${symbol} ${formatObjective(objective)}`,
      index === best ? 'best' : status !== 'feasible' && status,
    ),
  );
  return [
    ...(baseline ? [{ value: 'baseline', label: `Baseline · ${baseline.name}` }] : []),
    ...(best === null ? [] : solved.splice(placeAmong(observations, best), 1)),
    ...pending.map(({ index }) => option(index, 'no result yet')).reverse(),
    ...solved.reverse(),
  ];
}

interface SubjectPickerProps {
  label: string;
  /** The label is for screen readers alone. */
  bare?: boolean;
  withoutBaseline?: boolean;
  value: Subject | null;
  onChange: (subject: Subject) => void;
}

export function SubjectPicker({
  label,
  bare,
  withoutBaseline,
  value,
  onChange,
}: SubjectPickerProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const options = useMemo(
    () => optionsOf(state).filter((option) => !withoutBaseline || option.value !== 'baseline'),
    [state, withoutBaseline],
  );
  return (
    <>
      <Hint flex="none" hidden={bare} aria-hidden>
        {label}
      </Hint>
      <Select
        size="xs"
        flex="0 1 230px"
        aria-label={label}
        placeholder="No design"
        nothingFoundMessage="No such design"
        styles={{ input: { textOverflow: 'ellipsis' } }}
        searchable
        limit={OPTIONS_AT_ONCE}
        comboboxProps={{ keepMounted: false, width: 'max-content', position: 'bottom-start' }}
        renderOption={({ option }) => (
          <div>
            {option.label}{' '}
            {option.value !== 'baseline' && (
              <Hint>{upperFirst(nameDesign(state, Number(option.value)))}</Hint>
            )}
          </div>
        )}
        data={options}
        value={value === null ? null : String(value)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={(next) => onChange(next === 'baseline' ? next : Number(next))}
      />
    </>
  );
}
