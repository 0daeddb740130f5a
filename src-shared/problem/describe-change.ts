import { union } from 'es-toolkit';
import { formatCount, formatNumber, inSentence } from '../format.ts';
import { namesOf } from '../measures/measure.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import { describePoint, limitLines } from './brief-lines.ts';
import { describeAims, describeSides } from './describe-point.ts';
import { commandOf } from './evaluators.ts';
import { FAMILIES } from './families.ts';
import { describeQuantity } from './family.ts';
import { statedCounts } from './geometric-limits.ts';
import { matchPoints } from './match-points.ts';
import { pointName, pointTitle } from './operating-points.ts';
import type { Problem, Quantity } from './schema.ts';

/** One difference between two briefs, in words. A null side is one at which the brief says nothing of it. */
export interface Change {
  label: string;
  before: string | null;
  after: string | null;
}

/** `key` names the same thing in both briefs. */
type Statement = [key: string, label: string, text: string | null];

function describeBounds(quantity: Quantity): string {
  const step = typeof quantity === 'object' && quantity.step;
  return describeQuantity(quantity) + (step ? ` in steps of ${step}` : '');
}

function ofWhole(problem: Problem): Statement[] {
  const { shape, constraints, objective, budget, description } = problem;
  const command = commandOf(problem);
  const stated: Record<string, string | false | null | undefined> = {
    Objective: inSentence(OBJECTIVES[objective].label),
    ...Object.fromEntries(
      Object.entries(FAMILIES[shape.family].quantities(shape)).map(([name, quantity]) => [
        `Bounds of ${name}`,
        describeBounds(quantity),
      ]),
    ),
    'Freedom of shape': 'freedom' in shape && shape.freedom !== undefined && formatNumber(shape.freedom),
    'Flap hinge': shape.flap && `${formatNumber(100 * shape.flap.hinge)} % c`,
    Buildable: constraints.buildable ? 'required' : 'not required',
    ...Object.fromEntries(
      statedCounts(constraints).map(({ name, side, most }) => [
        `Curvature ${name}, ${side}`,
        `at most ${most}`,
      ]),
    ),
    Budget: `${formatCount(budget.initial, 'start')} and ${formatCount(budget.iterations, 'more design')}`,
    'Your program': command && `${command.parallel} at a time, for up to ${command.timeoutSeconds} s`,
    Description: description,
  };
  return namesOf(stated).map((label) => [label, label, stated[label] || null]);
}

/** `keys` names each point. */
function statementsOf(problem: Problem, keys: string[]): Statement[] {
  const ofPoints = problem.points.flatMap((point, place): Statement[] => {
    const [key, name] = [keys[place], pointName(problem, place)];
    return [
      [key, pointTitle(problem, place), describePoint(point)],
      [`${key} name`, `Name of point ${place + 1}`, point.name || null],
      [`${key} weight`, `Weight of ${name}`, point.weight === 1 ? null : formatNumber(point.weight)],
      [
        `${key} aim`,
        `Aim at ${name}`,
        point.target || point.objective ? describeAims(problem, place) || null : null,
      ],
    ];
  });
  const ofLimits = limitLines(problem).map(
    ({ place: { measure: name, point, x }, label, measure, limit }): Statement => [
      [point === undefined ? x : keys[point], name].join(' '),
      label,
      describeSides(limit, measure) || null,
    ],
  );
  return [...ofLimits, ...ofPoints, ...ofWhole(problem)];
}

/** What holds where a brief says nothing. A stated count replaces a default, so it may loosen what looks like no limit. */
function defaultOf({ shape, constraints }: Problem, key: string): string | null {
  const hasDefault = key.startsWith('Curvature ') && FAMILIES[shape.family].freeForm && constraints.buildable;
  return hasDefault ? 'the default' : null;
}

/** What differs between two briefs for the same job: the limits first, then the points and the rest. */
export function describeChange(before: Problem, after: Problem): Change[] {
  const oldKeys = before.points.map((_, place) => `point ${place}`);
  const newKeys = matchPoints(before, after).map((old, place) => oldKeys[old] ?? `new point ${place}`);
  const [was, is] = [statementsOf(before, oldKeys), statementsOf(after, newKeys)].map(
    (statements) => new Map(statements.map(([key, label, text]) => [key, { label, text }])),
  );
  return union([...is.keys()], [...was.keys()]).flatMap((key) => {
    const [old, now] = [was.get(key), is.get(key)];
    // A point that comes or goes is listed under its name already.
    if (key.endsWith(' name') && !(old && now)) return [];
    const usual = key.endsWith(' weight') && old && now ? '1' : null;
    const change = {
      label: (now ?? old)?.label ?? '',
      before: old?.text ?? usual ?? defaultOf(before, key),
      after: now?.text ?? usual ?? defaultOf(after, key),
    };
    return change.before === change.after ? [] : change;
  });
}

/** Such as "Thickness: at least 9 % c (was at least 8.5 % c)". */
export function changeInWords({ label, before, after }: Change): string {
  if (after === null) return `${label}: removed (was ${before})`;
  return `${label}: ${after} (${before === null ? 'new' : `was ${before}`})`;
}
