import { uniqBy } from 'es-toolkit';
import { UserError } from '../errors.ts';
import { isTrusted } from '../flow.ts';
import { exportSection } from '../formats/export-section.ts';
import { safeFileName } from '../formats/file-name.ts';
import { polarFile } from '../formats/polar-file.ts';
import type { Member, SolvedMember } from './solve.ts';

export interface SetFile {
  fileName: string;
  text: string;
}

export function sectionFilesOf(members: Member[]): SetFile[] {
  return uniqBy(members, ({ name }) => name).map((member) => exportSection(member, 'dat'));
}

/** As XFLR5 names its own, so that the files sort by Re. */
export function memberFileName({ name, flow: { re, mach, ncrit } }: Member): string {
  return safeFileName(name, 'txt', `T1 Re${(re / 1e6).toFixed(3)} M${mach.toFixed(2)} N${ncrit.toFixed(1)}`);
}

export function isEmpty({ points }: SolvedMember): boolean {
  return !points.some(isTrusted);
}

/** An empty polar gets no file: on import it would replace a good one. */
export function filesOf(members: SolvedMember[]): SetFile[] {
  const filled = members.filter((member) => !isEmpty(member));
  if (filled.length === 0) {
    throw new UserError(
      'XFOIL confirmed no point of any polar, so there is nothing to save. Check Re, Mach and the angles.',
    );
  }
  const polars = filled.map((member) => ({
    fileName: memberFileName(member),
    text: polarFile(member.name, member),
  }));
  return [...sectionFilesOf(members), ...polars];
}
