import { axisDecimals, formatFixed, formatList, withUnit } from '../format.ts';
import type { Axis, DesignSpace } from '../problem/design.ts';
import type { Bounds, Region } from '../problem/region.ts';
import type { Advice } from './advice.ts';
import type { Round } from './state.ts';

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
