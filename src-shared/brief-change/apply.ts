import { omit, range } from 'es-toolkit';
import { pointOfDuty } from '../duty/duty.ts';
import { UserError } from '../errors.ts';
import { describeFault, listFaults, parseInput } from '../formats/issues.ts';
import { foldName, quoted } from '../formats/text.ts';
import { limitAt } from '../problem/brief-lines.ts';
import { problemFaults } from '../problem/check.ts';
import { pointName } from '../problem/operating-points.ts';
import { otherJobFaults } from '../problem/same-job.ts';
import {
  LIMITED_AT_POINTS,
  type OperatingPoint,
  type Problem,
  problemSchema,
  type Sides,
} from '../problem/schema.ts';
import { type LimitPlace, withLimit } from '../problem/with-limit.ts';
import { workOut } from './arithmetic.ts';
import { readDuty } from './duty.ts';
import {
  type BriefChange,
  type LimitEdit,
  POINT_SETTINGS,
  type StatedDuty,
  type StatedSetting,
} from './schema.ts';
import { NONE, setAtPoint, setInBrief, unplaced } from './settings.ts';

function isOneOf<Name extends string>(names: readonly Name[], name: string): name is Name {
  return names.some((each) => each === name);
}

/** The places of the points that a name stands for. */
function pointsNamed(problem: Problem, name: string): number[] {
  const every = range(problem.points.length);
  const wanted = foldName(name);
  const named = every.filter((place) =>
    [pointName(problem, place), `point ${place + 1}`].some((each) => foldName(each) === wanted),
  );
  if (named.length > 0) return named;
  if (wanted === 'all' || (wanted === '' && every.length === 1)) return every;
  const names = [...every.map((place) => pointName(problem, place)), 'all'].map(quoted);
  throw new UserError(`No point is named ${quoted(name)}. Give one of ${names.join(', ')}.`);
}

function atPoints(problem: Problem, name: string, edit: (point: OperatingPoint) => OperatingPoint): Problem {
  const places = pointsNamed(problem, name);
  return {
    ...problem,
    points: problem.points.map((point, place) => (places.includes(place) ? edit(point) : point)),
  };
}

function addPoint(problem: Problem, { name, like }: BriefChange['addPoints'][number]): Problem {
  const { points } = problem;
  if (!name.trim() || points.some((point) => foldName(point.name ?? '') === foldName(name)))
    throw new UserError('A new point needs a name of its own.');
  const flow =
    like.trim() &&
    omit(points[pointsNamed(problem, like)[0]] ?? {}, [
      ...LIMITED_AT_POINTS,
      'target',
      'objective',
      'weight',
    ]);
  return { ...problem, points: [...points, { ...flow, name: name.trim() } as OperatingPoint] };
}

function applyDuty(problem: Problem, stated: StatedDuty): Problem {
  const settled = pointOfDuty(readDuty(stated));
  return atPoints(problem, stated.point, (point) => ({
    ...(settled.cl === undefined ? point : unplaced(point)),
    ...settled,
  }));
}

function applySetting(problem: Problem, { setting, point, value }: StatedSetting): Problem {
  return isOneOf(POINT_SETTINGS, setting)
    ? atPoints(problem, point, (each) => setAtPoint(each, setting, value.trim()))
    : setInBrief(problem, setting, value.trim());
}

function sideOf(text: string, old: Sides['min']): Sides['min'] {
  const word = text.trim().toLowerCase();
  if (word === '') return old;
  if (word === NONE) return undefined;
  return word === 'baseline' ? word : workOut(text);
}

function placesOf(problem: Problem, { measure, point, x }: LimitEdit): LimitPlace[] {
  if (isOneOf(LIMITED_AT_POINTS, measure))
    return pointsNamed(problem, point).map((place) => ({ measure, point: place }));
  if (measure !== 'thicknessAt') return [{ measure }];
  if (!x.trim()) throw new UserError('thicknessAt needs x, its station along the chord.');
  return [{ measure, x: workOut(x) }];
}

function applyLimit(problem: Problem, edit: LimitEdit): Problem {
  return placesOf(problem, edit).reduce((each, place) => {
    const { min, max } = limitAt(each, place).limit;
    return withLimit(each, { ...place, min: sideOf(edit.min, min), max: sideOf(edit.max, max) });
  }, problem);
}

/** As `applyChange`, for a problem that has no designs yet, and perhaps no points. */
export function draftWith(problem: Problem, change: BriefChange): Problem {
  let draft = problem;
  function each<List extends keyof BriefChange>(
    list: List,
    apply: (problem: Problem, edit: BriefChange[List][number]) => Problem,
  ): void {
    for (const [place, edit] of change[list].entries()) {
      try {
        draft = apply(draft, edit);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        throw new UserError(describeFault({ path: [list, place], message: error.message }));
      }
    }
  }
  each('addPoints', addPoint);
  each('duties', applyDuty);
  each('settings', applySetting);
  each('limits', applyLimit);
  // Last, so that the numbers of unnamed points hold throughout.
  const places = change.removePoints.flatMap((name) => pointsNamed(draft, name));
  const checked = parseInput(problemSchema, {
    ...draft,
    points: draft.points.filter((_, place) => !places.includes(place)),
  });
  const faults = problemFaults(checked);
  if (faults.length > 0) throw new UserError(listFaults(faults, describeFault));
  return checked;
}

/** The brief after a change. Where that is no valid brief for the same job, it throws a `UserError` that a model can act on. */
export function applyChange(problem: Problem, change: BriefChange): Problem {
  const changed = draftWith(problem, change);
  const faults = otherJobFaults(problem, changed);
  if (faults.length > 0) throw new UserError(listFaults(faults, describeFault));
  return changed;
}
