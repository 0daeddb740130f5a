import { axisDecimals, formatAxisValue, formatFixed, formatList, inSentence, withUnit } from '../format.ts';
import type { Axis, DesignSpace } from '../problem/design.ts';
import { allows, type Bounds, type Region } from '../problem/region.ts';
import { designSpace } from '../problem/space.ts';
import type { Advice } from './advice.ts';
import type { Edit } from './events.ts';
import { limitingLock } from './lock.ts';
import { bindingRegion, lockAfter } from './rounds.ts';
import type { CampaignState, Round } from './state.ts';

/** Who wrote a piece of advice. */
export function describeAuthor(advice: Advice | null): string {
  if (!advice) return 'no advisor';
  return advice.advisor === 'claude' ? (advice.model ?? 'Claude') : 'built-in advisor, not a language model';
}

/** Who decided a round, and how: "the expert edited the region and locked it". */
export function describeDecision({ answer, withoutAdvisor }: Round): string {
  if (!answer) return 'not decided yet';
  const { hypothesis, region, lock, design } = answer.edit;
  const deeds = [
    hypothesis !== undefined && 'edited the hypothesis',
    region && 'edited the region',
    lock !== undefined && (lock ? 'locked the region' : 'unlocked the region'),
    design && 'chose the design',
  ].filter((deed) => typeof deed === 'string');
  const expert = `the expert ${formatList(deeds) || 'accepted'}`;
  return `${answer.by === 'unattended' ? 'accepted unattended' : expert}${withoutAdvisor ? ', without Claude' : ''}`;
}

/** Such as "9 to 12 % c", or "5.0, 6.5°" for a set of values. */
export function describeBounds(axis: Axis, { min, max, only }: Bounds): string {
  const shown = (value: number): string => formatFixed(value, axisDecimals(axis));
  const range = shown(min) === shown(max) ? shown(min) : `${shown(min)} to ${shown(max)}`;
  return withUnit(only ? only.map(shown).join(', ') : range, axis.unit);
}

export function describeRegion(space: DesignSpace, region: Region): string {
  const bounded = [...space.variables, ...space.features].filter(({ name }) => Object.hasOwn(region, name));
  return (
    bounded.map((axis) => `${axis.label} ${describeBounds(axis, region[axis.name])}`).join('; ') ||
    'the whole space'
  );
}

/** Null without a lock that bears on the best. */
export function describeLock(state: CampaignState): string | null {
  const lock = limitingLock(state);
  return (
    lock && `The best is the best within your lock: ${describeRegion(designSpace(state.problem), lock)}.`
  );
}

/** How a pick misses the expert's region, in whole sentences; null where it lies inside. */
export function describeOutside(space: DesignSpace, round: Round, edit: Edit): string | null {
  const region = bindingRegion(round, edit);
  if (!region || !edit.design) return null;
  const values = space.measure(edit.design);
  const misses = [...space.variables, ...space.features]
    .filter(({ name }) => region[name] && !allows(region[name], values[name]))
    .map(
      (axis) =>
        `${inSentence(axis.label)} is ${formatAxisValue(axis, values[axis.name])}, not ${describeBounds(axis, region[axis.name])}`,
    );
  if (misses.length === 0) return null;
  const fate = lockAfter(round, edit)
    ? 'It will be solved, but cannot be the best under this lock'
    : 'It will be solved all the same';
  return `Your pick lies outside your region: ${formatList(misses)}. ${fate}.`;
}
