import { sectionOf } from '../../../src-shared/campaign/subject.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { historyCsv } from '../../../src-shared/formats/history-csv.ts';
import { polarFile } from '../../../src-shared/formats/polar-file.ts';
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
  /** Counted from 1. */
  point?: number;
  history?: string;
}

export function save(reference: string, options: SaveOptions): Promise<void> {
  const { design, section, chord, polar, history } = options;
  const files = [section, polar, history].filter((file) => file !== undefined);
  if (files.length === 0)
    throw new UserError('Say what to save: --section, --polar or --history, with a file name.');
  return withServices(async (services) => {
    const campaign = services.library.find(reference);
    const { state } = services.library.read(campaign);
    const point = options.point === undefined ? undefined : options.point - 1;
    if (point !== undefined && !state.problem.points[point]) {
      throw new UserError(`The problem's operating points run from 1 to ${state.problem.points.length}.`);
    }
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
