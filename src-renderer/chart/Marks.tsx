import { least } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { JSX } from 'react';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import classes from './Chart.module.css';
import type { Frame } from './Chart.tsx';

const circle = (radius: number): string =>
  `m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** In drawing order. Each differs in shape or size as well as in colour. */
const KINDS = {
  failed: { label: 'no result', shape: 'm-3 -3l6 6m0 -6l-6 6' },
  infeasible: { label: 'breaks a limit', shape: circle(2.8) },
  feasible: { label: 'result', shape: circle(3.2) },
  best: { label: 'best', shape: circle(5.5) },
  selected: { label: 'selected', shape: circle(7.5) },
  next: { label: 'next, predicted', shape: 'm0 -6l6 6l-6 6l-6 -6z' },
};
type Kind = keyof typeof KINDS;
const ORDER = Object.keys(KINDS) as Kind[];
const PICK_RADIUS = 12;
/** Among more marks than this, plain results shrink to specks. */
const CROWD = 250;
const SPECK = 'm-1 -1h2v2h-2z';

export interface Mark {
  kind: Kind;
  x: number;
  y: number;
  /** Of the observation that it stands for. */
  index?: number;
}

/** A mark for each observation, and a ring around the selected one. */
export function observationMarks(
  observations: Observation[],
  { best, selected }: { best: number | null; selected: unknown },
  placeOf: (observation: Observation) => { x: number; y: number },
): Mark[] {
  return observations.flatMap((observation): Mark[] => {
    const { index, outcome } = observation;
    const status = outcome.status === 'unconfirmed' ? 'failed' : outcome.status;
    const mark: Mark = { kind: index === best ? 'best' : status, index, ...placeOf(observation) };
    return index === selected ? [mark, { ...mark, kind: 'selected' }] : [mark];
  });
}

/** The index of the observation under the pointer. */
export function pickedAt(marks: Mark[], [left, top]: [number, number], { x, y }: Frame): number | null {
  const distance = (mark: Mark): number => Math.hypot(x(mark.x) - left, y(mark.y) - top);
  const near = marks.filter((mark) => mark.index !== undefined && distance(mark) < PICK_RADIUS);
  return least(near, distance)?.index ?? null;
}

/** One path for each kind, with marks that share a spot drawn once, so that thousands stay quick. */
export function Marks({ marks, frame: { x, y } }: { marks: Mark[]; frame: Frame }): JSX.Element[] {
  const crowded = marks.length > CROWD;
  const grain = crowded ? 2 : 1;
  const spot = (pixels: number): number => grain * Math.round(pixels / grain);
  return ORDER.map((kind) => {
    const spots = marks
      .filter((mark) => mark.kind === kind)
      .map((mark) => `M${spot(x(mark.x))} ${spot(y(mark.y))}`);
    const speck = crowded && kind === 'feasible';
    const path = uniq(spots).map((move) => move + (speck ? SPECK : KINDS[kind].shape));
    return <path key={kind} className={classes.mark} data-kind={speck ? 'speck' : kind} d={path.join('')} />;
  });
}

export function MarkLegend({ marks }: { marks: Mark[] }): JSX.Element {
  const present = ORDER.filter((kind) => kind !== 'selected' && marks.some((mark) => mark.kind === kind));
  return (
    <div className={classes.legend}>
      {present.map((kind) => (
        <span key={kind}>
          <svg width={14} height={14} aria-hidden="true">
            <path className={classes.mark} data-kind={kind} d={`M7 7${KINDS[kind].shape}`} />
          </svg>
          {KINDS[kind].label}
        </span>
      ))}
    </div>
  );
}
