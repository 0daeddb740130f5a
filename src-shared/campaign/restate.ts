import { isEqual, omit, pick } from 'es-toolkit';
import { type Filed, lookUp } from '../evaluation.ts';
import type { Condition } from '../flow.ts';
import type { Design } from '../problem/design.ts';
import { FAMILIES } from '../problem/families.ts';
import { matchPoints } from '../problem/match-points.ts';
import { operatingPoints } from '../problem/operating-points.ts';
import type { Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { clashingAxes } from './lock.ts';

/** Writes what one problem's variables say in another's. Both have the same family of shapes. */
export interface Restater {
  /** The same shape, or null where the new problem fixes a value that it does not have. */
  design(design: Design, results: readonly Filed<unknown>[]): Design | null;
  /** The free angles and lifts: those that the points had, or else any at which there is a result. */
  settings(old: Design, results: readonly Filed<unknown>[]): Design;
  /** Without the axes that are gone, and those on which the new problem leaves it nothing. */
  lock(lock: Region): Region | null;
}

/** The kind of a point's variable, as `flap` of `flap2`. */
function kindOf(name: string): string {
  return name.replace(/\d+$/, '');
}

export function restater(from: Problem, to: Problem): Restater {
  const [before, after] = [operatingPoints(from), operatingPoints(to)];
  const space = designSpace(to);
  const oldPlaces = matchPoints(from, to);
  const ofShape = space.variables
    .map(({ name }) => name)
    .filter((name) => !Object.hasOwn(after.neutral, name));
  const fixed = Object.entries(FAMILIES[to.shape.family].quantities(to.shape)).filter(
    ([, quantity]) => typeof quantity === 'number',
  );

  const settingsAt = (point: number, { given, value, flap }: Condition): Design =>
    Object.fromEntries(
      after.byPoint[point].map(({ name }) => {
        if (kindOf(name) === 'flap') return [name, flap?.angle ?? 0];
        return [name, kindOf(name) === given ? value : after.neutral[name]];
      }),
    );

  function settings(old: Design, results: readonly Filed<unknown>[]): Design {
    const former = before.conditions({ ...before.neutral, ...old });
    const chosen = { ...after.neutral };
    const isSolvedAt = (point: number, trial: Design): boolean =>
      lookUp(results, [after.conditions({ ...chosen, ...trial })[point]])[0] !== null;
    for (const [point, axes] of after.byPoint.entries()) {
      if (axes.length === 0) continue;
      const own = oldPlaces[point] < 0 ? {} : settingsAt(point, former[oldPlaces[point]]);
      const others = results
        .map(({ condition }) => settingsAt(point, condition))
        .filter((trial) => space.holds({ ...space.home, ...trial }));
      Object.assign(chosen, [own, ...others].find((trial) => isSolvedAt(point, trial)) ?? own);
    }
    return chosen;
  }

  return {
    settings,
    design(design, results) {
      // A variable of one problem may be a fixed number in the other.
      const values = { ...FAMILIES[from.shape.family].quantities(from.shape), ...design } as Design;
      if (fixed.some(([name, value]) => values[name] !== value)) return null;
      const restated = { ...pick(values, ofShape), ...settings(design, results) };
      return isEqual(restated, design) ? design : restated;
    },
    lock(lock) {
      const moved = after.byPoint.flatMap((axes, point) =>
        axes.flatMap(({ name }) => {
          const old = before.byPoint[oldPlaces[point]]?.find((axis) => kindOf(axis.name) === kindOf(name));
          return old && lock[old.name] ? [[name, lock[old.name]]] : [];
        }),
      );
      const renamed: Region = { ...omit(lock, Object.keys(before.neutral)), ...Object.fromEntries(moved) };
      const kept = omit(renamed, clashingAxes(to, renamed));
      return Object.keys(kept).length > 0 ? kept : null;
    },
  };
}
