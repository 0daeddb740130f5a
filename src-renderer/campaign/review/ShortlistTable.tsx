import { VisuallyHidden } from '@mantine/core';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import type { Candidate } from '../../../src-shared/campaign/forecast.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import type { Column } from '../../../src-shared/figure/table.ts';
import { formatFixed, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { DataTable } from '../../components/DataTable.tsx';

import classes from './Shortlist.module.css';

/** To the decimals that give a column's largest value two digits, so that the column lines up. */
function aligned(all: Candidate[], read: (candidate: Candidate) => number): Column<Candidate>['cell'] {
  const largest = Math.max(...all.map(read));
  const most = 1 + (formatObjective(all[0]?.surrogate.mean).split('.')[1]?.length ?? 0);
  return (candidate) => formatFixed(read(candidate), clamp(1 - Math.floor(Math.log10(largest)), 0, most));
}

const ADVISED: Column<Candidate>[] = [
  { title: 'Claude', hint: 'Claude’s prediction', cell: ({ advisor }) => formatObjective(advisor?.mean) },
  {
    title: 'Blend',
    hint: 'The two predictions, weighted',
    cell: ({ blended }) => formatObjective(blended.mean),
  },
];
const FEASIBILITY: Column<Candidate> = {
  title: 'Feasible',
  hint: 'The chance that it solves and meets every limit',
  cell: ({ feasibility }) => formatPercent(feasibility),
};

function scoresOf(all: Candidate[]): Column<Candidate>[] {
  const spreadOf = aligned(all, ({ surrogate }) => surrogate.sd);
  return [
    {
      title: 'Surrogate',
      hint: 'The Gaussian process’s mean and standard deviation',
      cell: (candidate) => `${formatObjective(candidate.surrogate.mean)} ± ${spreadOf(candidate)}`,
    },
    ...(all.some(({ advisor }) => advisor) ? ADVISED : [FEASIBILITY]),
    {
      title: 'EI',
      hint: 'Expected improvement, times the chance that it is feasible',
      cell: aligned(all, ({ improvement }) => improvement),
    },
  ];
}

export interface CandidatesProps {
  /** The campaign as it stood when they were offered. */
  state: CampaignState;
  candidates: Candidate[];
  /** Those that are evaluated next, or were. */
  marked: Design[];
  onPick?: (design: Design) => void;
}

export function ShortlistTable({ state, candidates, marked, onPick }: CandidatesProps): JSX.Element {
  const space = designSpace(state.problem);
  const markedKeys = marked.map((design) => space.key(design));
  function nameOf({ design }: Candidate): JSX.Element {
    const place = markedKeys.indexOf(space.key(design));
    const Name = onPick ? 'label' : 'span';
    return (
      <Name data-marked={place >= 0 || undefined}>
        {onPick && (
          <input type="radio" name="next-design" checked={place === 0} onChange={() => onPick(design)} />
        )}
        {space.label(design)}
        {!onPick && place >= 0 && <VisuallyHidden>, chosen</VisuallyHidden>}
      </Name>
    );
  }
  const columns = [{ title: 'Design', cell: nameOf }, ...scoresOf(candidates)];
  return <DataTable rows={candidates} columns={columns} className={classes.table} />;
}
