import { VisuallyHidden } from '@mantine/core';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import type { Candidate } from '../../../src-shared/campaign/forecast.ts';
import { formatFixed, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { useSpace } from '../../open-campaign/derived.ts';

import classes from './Shortlist.module.css';

interface Score {
  title: string;
  meaning: string;
  read: (candidate: Candidate, all: Candidate[]) => string;
}

/** To the decimals that give a column's largest value two digits, so that the column lines up. */
function aligned(read: (candidate: Candidate) => number): Score['read'] {
  return (candidate, all) => {
    const largest = Math.max(...all.map(read));
    const most = 1 + (formatObjective(all[0].surrogate.mean).split('.')[1]?.length ?? 0);
    return formatFixed(read(candidate), clamp(1 - Math.floor(Math.log10(largest)), 0, most));
  };
}

const spreadOf = aligned(({ surrogate }) => surrogate.sd);
const SURROGATE: Score = {
  title: 'Surrogate',
  meaning: 'The Gaussian process’s mean and standard deviation',
  read: (candidate, all) => `${formatObjective(candidate.surrogate.mean)} ± ${spreadOf(candidate, all)}`,
};
const ADVISED: Score[] = [
  { title: 'Claude', meaning: 'Claude’s prediction', read: ({ advisor }) => formatObjective(advisor?.mean) },
  {
    title: 'Blend',
    meaning: 'The two predictions, weighted',
    read: ({ blended }) => formatObjective(blended.mean),
  },
];
const FEASIBILITY: Score = {
  title: 'Feasible',
  meaning: 'The chance that it solves and meets every limit',
  read: ({ feasibility }) => formatPercent(feasibility),
};
const IMPROVEMENT: Score = {
  title: 'EI',
  meaning: 'Expected improvement, times the chance that it is feasible',
  read: aligned(({ improvement }) => improvement),
};

interface ShortlistTableProps {
  candidates: Candidate[];
  /** Those that are evaluated next, or were. */
  marked: Design[];
  onPick?: (design: Design) => void;
}

export function ShortlistTable({ candidates, marked, onPick }: ShortlistTableProps): JSX.Element {
  const space = useSpace();
  const advised = candidates.some(({ advisor }) => advisor);
  const scores = [SURROGATE, ...(advised ? ADVISED : [FEASIBILITY]), IMPROVEMENT];
  const markedKeys = marked.map((design) => space.key(design));
  return (
    <table className={classes.table}>
      <thead>
        <tr>
          <th>Design</th>
          {scores.map(({ title, meaning }) => (
            <th key={title} title={meaning}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {candidates.map((candidate) => {
          const { design } = candidate;
          const [key, label] = [space.key(design), space.label(design)];
          return (
            <tr key={key} data-marked={markedKeys.includes(key) || undefined}>
              <th scope="row" title={label}>
                {onPick ? (
                  <label>
                    <input
                      type="radio"
                      name="next-design"
                      checked={key === markedKeys[0]}
                      onChange={() => onPick(design)}
                    />
                    {label}
                  </label>
                ) : (
                  <>
                    {label}
                    {markedKeys.includes(key) && <VisuallyHidden>, chosen</VisuallyHidden>}
                  </>
                )}
              </th>
              {scores.map(({ title, read }) => (
                <td key={title}>{read(candidate, candidates)}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
