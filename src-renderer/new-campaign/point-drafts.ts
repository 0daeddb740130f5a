import { isPlainObject, omit } from 'es-toolkit';
import { tidy } from '../../src-shared/formats/numbers.ts';
import { leaderOf } from '../../src-shared/problem/operating-points.ts';
import { type Band, LIMITED_AT_POINTS, type Problem } from '../../src-shared/problem/schema.ts';
import type { PointDraft, Typed } from './draft.ts';
import { switched } from './set-aside.ts';

/** The ways to say where a point lies. */
export const PLACINGS = {
  'cl-band': { label: 'A band of lift', key: 'cl', fresh: { from: 0.3, to: 0.8 } },
  'alpha-band': { label: 'A band of angles', key: 'alpha', fresh: { from: 0, to: 6 } },
  cl: { label: 'One lift', key: 'cl', fresh: 0.6 },
  alpha: { label: 'One angle', key: 'alpha', fresh: 4 },
  alphaOf: { label: "Another's angle", key: 'alphaOf', fresh: undefined },
} as const;
export type Placing = keyof typeof PLACINGS;

/** How far up the polar a new point reaches. */
const STEPS = { cl: 0.2, alpha: 2 };

export function isTypedBand(value: unknown): value is Typed<Band> {
  return isPlainObject(value) && 'from' in value;
}

export function placingOf(point: PointDraft): Placing {
  if (point.alphaOf !== undefined) return 'alphaOf';
  const given = point.alpha === undefined ? 'cl' : 'alpha';
  return isTypedBand(point[given]) ? `${given}-band` : given;
}

/** What was typed under the last placing is set aside. A leader is not, as points may come and go meanwhile. */
export function placed(point: PointDraft, to: Placing, leader?: number): PointDraft {
  const from = placingOf(point);
  const unplaced = switched(point, PLACINGS[from].key, { from, to: 'none', fresh: undefined });
  if (to === 'alphaOf') return { ...unplaced, alphaOf: leader };
  return switched(unplaced, PLACINGS[to].key, { from: 'none', to, fresh: PLACINGS[to].fresh });
}

/** Holds each leader by its place, so that its name may be anything, or nothing, on the way to a new one. */
export function withLeadersByPlace(points: PointDraft[]): PointDraft[] {
  const named = { points } as Problem;
  return points.map((point, index) =>
    typeof point.alphaOf === 'string' ? { ...point, alphaOf: leaderOf(named, index) } : point,
  );
}

export function nameOf(points: PointDraft[], index: number): string {
  return points[index].name?.trim() ? points[index].name : `Point ${index + 1}`;
}

/** As a problem states them. A leader that has no name is given one. */
export function withLeadersByName(points: PointDraft[]): PointDraft[] {
  return points.map((point, index) => {
    if (typeof point.alphaOf === 'number') return { ...point, alphaOf: nameOf(points, point.alphaOf) };
    return points.some(({ alphaOf }) => alphaOf === index)
      ? { ...point, name: nameOf(points, index) }
      : point;
  });
}

/** Those that followed the point take over its lift or angle. */
export function withoutPoint(points: PointDraft[], removed: number): PointDraft[] {
  const { cl, alpha } = points[removed];
  return withLeadersByPlace(points)
    .toSpliced(removed, 1)
    .map((point) => {
      if (typeof point.alphaOf !== 'number' || point.alphaOf < removed) return point;
      if (point.alphaOf > removed) return { ...point, alphaOf: point.alphaOf - 1 };
      return { ...point, alphaOf: undefined, cl, alpha };
    });
}

/** The last point's flow, a little further up the polar, with no name, aim or limits yet. */
export function nextPoint(points: PointDraft[], asBand: boolean): PointDraft {
  const last = points.findLast(({ alphaOf }) => alphaOf === undefined) ?? points[0];
  const given = last.alpha === undefined ? 'cl' : 'alpha';
  const stated = last[given];
  const end = isTypedBand(stated) ? stated.to : stated;
  const from = typeof end === 'number' ? end : PLACINGS[given].fresh;
  const to = tidy(from + STEPS[given]);
  return {
    ...omit(last, ['name', 'objective', 'target', ...LIMITED_AT_POINTS]),
    [given]: asBand ? { from, to } : to,
    weight: last.weight || 1,
  };
}
