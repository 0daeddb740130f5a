import { snapperOf } from '../../../src-shared/problem/grid.ts';
import type { Migration, Stored } from './migration.ts';

function variableName({ points }: Stored, field: string, place: number): string {
  return points.length > 1 ? `${field}${place + 1}` : field;
}

/** The baseline, for null, was solved with its flap as near to neutral as could be, and else in mid-range. */
function conditionsOf(problem: Stored, design: Stored): Stored[] {
  return problem.points.map((point: Stored, place: number) => {
    const setting = (field: string): number => {
      const stated = point[field] ?? 0;
      if (typeof stated === 'number') return stated;
      if (design) return design[variableName(problem, field, place)];
      return snapperOf(stated)(field === 'flap' ? 0 : (stated.min + stated.max) / 2);
    };
    const { re, reScaling, mach, ncrit, tripTop, tripBottom } = point;
    const given = point.alpha === undefined ? 'cl' : 'alpha';
    const flap = setting('flap') === 0 ? null : { hinge: problem.shape.flap.hinge, angle: setting('flap') };
    return { re, reScaling, mach, ncrit, tripTop, tripBottom, given, value: setting(given), flap };
  });
}

function filed(problem: Stored, design: Stored, values: Stored[]): Stored[] {
  if (values.length !== problem.points.length) throw new Error('A result is not for every operating point.');
  return conditionsOf(problem, design).flatMap((condition, place) =>
    values[place] ? { condition, value: values[place] } : [],
  );
}

/** An attachment's key ends with its design's free angles, lifts and flaps, in that order. */
function settingsIn(problem: Stored, values: string): Stored {
  const names = ['alpha', 'cl', 'flap'].flatMap((field) =>
    problem.points.flatMap((point: Stored, place: number) =>
      typeof point[field] === 'object' ? variableName(problem, field, place) : [],
    ),
  );
  const numbers = values.split(',').map(Number);
  return Object.fromEntries(names.map((name, place) => [name, numbers.at(place - names.length)]));
}

/** Format 1 knew results, pressures and polars by their places among the operating points. */
export const fileResults: Migration = (event, { problem, designs, attachments }) => {
  const file = (holder: Stored, design: Stored): void => {
    const { points, ...about } = holder.evaluation;
    holder.evaluation = { ...about, results: filed(problem, design, points) };
  };
  if (event.evaluation) file(event, designs[event.index ?? event.subject] ?? null);
  for (const known of event.results ?? event.reusable ?? []) file(known, known.design);
  if (event.type !== 'created') return;
  for (const [key, values] of Object.entries(attachments)) {
    const [kind, design] = key.split('/');
    if (kind !== 'pressures' && kind !== 'polars') continue;
    attachments[key] = filed(problem, design === 'baseline' ? null : settingsIn(problem, design), values);
  }
};
