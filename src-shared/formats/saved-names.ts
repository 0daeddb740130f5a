import type { NamedSection } from '../airfoil/section.ts';
import type { Subject } from '../campaign/events.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, sectionOf } from '../campaign/subject.ts';
import type { Foil } from '../polar-set/solve.ts';
import type { Problem } from '../problem/schema.ts';
import { safeFileName } from './file-name.ts';
import { xfoilName } from './selig.ts';

const MAX_POINT_LENGTH = 14;

/** A long name gives way to the number, since two names could be cut to the same letters. */
function pointLabel({ points }: Problem, point: number): string {
  const { name } = points[point];
  return name && name.length <= MAX_POINT_LENGTH ? name : `Point ${point + 1}`;
}

/** In words, which unlike a sign survive in a file's name. Empty for a neutral flap. */
function flapWords(degrees: number): string {
  const angle = Number(degrees.toFixed(2));
  return angle === 0 ? '' : `flap ${Math.abs(angle)} ${angle > 0 ? 'down' : 'up'}`;
}

function flapSetting(state: CampaignState, subject: Subject, point: number | undefined): string {
  if (point === undefined) return '';
  const words = flapWords(conditionsOf(state, subject)[point].flap?.angle ?? 0);
  return words && `${pointLabel(state.problem, point)} ${words}`;
}

function savedName(state: CampaignState, subject: Subject, setting: string): string {
  if (subject === 'baseline') return xfoilName(sectionOf(state, subject).name, setting);
  return xfoilName(state.name, `${subject + 1} ${setting}`);
}

/**
 * A section as it leaves in a file, with its flap as at `point`. XFLR5 and flow5 match a polar to its
 * section by name, so the name follows the shape: points that leave the flap neutral share one.
 */
export function savedSection(state: CampaignState, subject: Subject, point?: number): NamedSection {
  const { section } = sectionOf(state, subject, point);
  return { name: savedName(state, subject, flapSetting(state, subject, point)), section };
}

export function savedFoil(state: CampaignState, subject: Subject): Foil {
  const { section } = sectionOf(state, subject);
  return { section, nameAt: (flap) => savedName(state, subject, flapWords(flap)) };
}

export function namedFoil({ name, section }: NamedSection): Foil {
  return { section, nameAt: (flap) => xfoilName(name, flapWords(flap)) };
}

export function polarFileName(state: CampaignState, subject: Subject, point: number): string {
  const label = flapSetting(state, subject, point) ? '' : pointLabel(state.problem, point);
  return safeFileName(savedSection(state, subject, point).name, 'txt', `${label} polar`);
}
