import { join } from 'node:path';
import { isUndefined, omitBy, pick } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import {
  COVERAGE_COLUMNS,
  type Coverage,
  coverageOf,
  describeCoverage,
} from '../../src-shared/polar-set/coverage.ts';
import { filesOf, isEmpty, memberFileName, sectionFilesOf } from '../../src-shared/polar-set/files.ts';
import { checkedRequest, type PolarSetWish } from '../../src-shared/polar-set/request.ts';
import { type Foil, membersOf, solveMembers } from '../../src-shared/polar-set/solve.ts';
import type { Xfoil } from '../evaluation/xfoil.ts';
import { type Origin, type OutputFile, requireReplaceable } from '../files/save-files.ts';
import { isFile } from '../files/typed-path.ts';
import { interruption } from './interruption.ts';
import { remark, table } from './output.ts';
import { withProgress } from './progress-bar.ts';

const SET_OPTIONS = ['re', 'flap', 'hinge', 'alpha', 'ncrit', 'mach', 'tripTop', 'tripBottom'] as const;
export type PolarSetOptions = Partial<PolarSetWish>;

/** Those of a command's options that shape a set. */
export function wishOf(options: PolarSetOptions): PolarSetOptions {
  return omitBy(pick(options, SET_OPTIONS), isUndefined);
}

export interface SolvedSet {
  folder: string;
  outputs: OutputFile[];
  /** `file` is null for a polar that came out empty. */
  polars: (Coverage & { section: string; file: string | null })[];
}

/** Solves a set for `folder`, and writes nothing. A file that may not be replaced is refused before the wait. */
export async function solveSet(
  xfoil: Xfoil,
  foil: Foil,
  wish: PolarSetOptions,
  { folder, origin }: { folder: string; origin?: Origin },
): Promise<SolvedSet> {
  const request = checkedRequest(wish);
  const members = membersOf(foil, request);
  const inFolder = (fileName: string): string => join(folder, fileName);
  if (isFile(folder)) throw new UserError(`${folder} is a file. Give a folder for the set.`);
  for (const { fileName, text } of sectionFilesOf(members))
    requireReplaceable({ path: inFolder(fileName), text }, origin);
  for (const member of members) requireReplaceable({ path: inFolder(memberFileName(member)) }, origin);

  remark(`Solving at Ncrit ${request.ncrit} and Mach ${request.mach}.`);
  const signal = interruption();
  let done = 0;
  const solved = await withProgress(
    'polars',
    () => ({ done, total: members.length, detail: '' }),
    () =>
      solveMembers(members, ({ section, flow, alphas }, stop) => xfoil.polar(section, flow, stop, alphas), {
        signal,
        onProgress: (count) => {
          done = count;
        },
      }),
  ).catch((error) => {
    if (!signal.aborted) throw error;
    throw new UserError('Stopped, and nothing was written. The same command carries on from here.');
  });
  return {
    folder,
    outputs: filesOf(solved).map(({ fileName, text }) => ({ path: inFolder(fileName), text })),
    polars: solved.map((member) => ({
      section: member.name,
      file: isEmpty(member) ? null : inFolder(memberFileName(member)),
      ...coverageOf(member),
    })),
  };
}

export function describeSet({ folder, polars }: SolvedSet): string {
  const header = COVERAGE_COLUMNS.map(({ title }) => title);
  const rows = polars.map((polar) => COVERAGE_COLUMNS.map(({ cell }) => cell(polar)));
  return [
    table(header, rows),
    describeCoverage(polars),
    `They are in ${folder}. In XFLR5 or flow5, open the .dat files first, then import the .txt files as XFOIL polars.`,
  ].join('\n');
}
