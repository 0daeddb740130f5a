import { sectionOf } from '../../../src-shared/campaign/subject.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { historyCsv } from '../../../src-shared/formats/history-csv.ts';
import { polarFile } from '../../../src-shared/formats/polar-file.ts';
import { blankSheet } from '../../../src-shared/formats/results-sheet.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { solvedPolars } from '../../api/analysis.ts';
import { writeTextFile } from '../../files/text-file.ts';
import type { DesignChoice } from '../option-values.ts';
import { type OutputOptions, print } from '../output.ts';
import { subjectOf, writeSection } from '../section-file.ts';
import { withServices } from '../with-services.ts';

interface SaveOptions extends OutputOptions {
  design: DesignChoice;
  section?: string;
  chord?: number;
  polar?: string;
  /** A name, or a number counted from 1. */
  point?: string;
  history?: string;
  sheet?: string;
}

function pointIndex({ points }: Problem, typed: string): number {
  const index = /^\d+$/.test(typed)
    ? Number(typed) - 1
    : points.findIndex(({ name }) => name?.toLowerCase() === typed.toLowerCase());
  if (points[index]) return index;
  const names = points.map(({ name }, place) => (name ? `${place + 1} (${name})` : place + 1));
  throw new UserError(`There is no operating point "${typed}". The problem has ${names.join(', ')}.`);
}

export function save(reference: string, options: SaveOptions): Promise<void> {
  const { design, section, chord, polar, history, sheet } = options;
  const files = [section, polar, history, sheet].filter((file) => file !== undefined);
  if (files.length === 0)
    throw new UserError('Say what to save: --section, --polar, --history or --sheet, with a file name.');
  return withServices(async (services) => {
    const campaign = services.library.find(reference);
    const { state } = services.library.read(campaign);
    const point = options.point === undefined ? undefined : pointIndex(state.problem, options.point);
    if (sheet !== undefined) writeTextFile(sheet, blankSheet(state));
    if (history !== undefined) writeTextFile(history, historyCsv(state.problem, state.observations));
    if (section !== undefined) writeSection(section, state, design, { chord, point });
    if (polar !== undefined) {
      const subject = subjectOf(state, design);
      const polars = await solvedPolars(services, campaign, subject);
      writeTextFile(polar, polarFile(sectionOf(state, subject).name, polars[point ?? 0]));
    }
    print(options, { campaign, files }, () => `Wrote ${files.join(', ')}.`);
  });
}
