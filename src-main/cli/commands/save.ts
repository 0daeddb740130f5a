import { conditionsOf } from '../../../src-shared/campaign/subject.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { campaignHistoryCsv } from '../../../src-shared/formats/history-csv.ts';
import { polarFile } from '../../../src-shared/formats/polar-file.ts';
import { blankSheet } from '../../../src-shared/formats/results-sheet.ts';
import { savedFoil, savedSection } from '../../../src-shared/formats/saved-names.ts';
import { usualSet } from '../../../src-shared/polar-set/request.ts';
import { solvedPolars } from '../../api/analysis.ts';
import type { OutputFile } from '../../files/save-files.ts';
import { originOf, saveCampaignFiles } from '../campaign-files.ts';
import type { DesignChoice } from '../option-values.ts';
import { type OutputOptions, print } from '../output.ts';
import { pointIndex } from '../point-choice.ts';
import { describeSet, type PolarSetOptions, type SolvedSet, solveSet, wishOf } from '../polar-set.ts';
import { sectionFile, subjectOf } from '../section-file.ts';
import { withServices } from '../with-services.ts';

interface SaveOptions extends OutputOptions, PolarSetOptions {
  design: DesignChoice;
  section?: string;
  chord?: number;
  polar?: string;
  /** The folder for a set. */
  polars?: string;
  /** A name, or a number counted from 1. */
  point?: string;
  history?: string;
  sheet?: string;
}

export function save(reference: string, options: SaveOptions): Promise<void> {
  const { design, section, chord, polar, polars: folder, history, sheet } = options;
  const files = [section, polar, history, sheet].filter((file) => file !== undefined);
  const wish = wishOf(options);
  if (folder === undefined && Object.keys(wish).length > 0)
    throw new UserError('Re, flap angles and the like shape a set of polars. Add --polars, with a folder.');
  if (files.length === 0 && folder === undefined)
    throw new UserError(
      'Say what to save: --section, --polar, --history or --sheet, with a file name, or --polars with a folder.',
    );
  return withServices(async (services) => {
    const campaign = services.library.find(reference);
    const { state } = services.library.read(campaign);
    const chosen = options.point === undefined ? undefined : pointIndex(state.problem, options.point);
    // A polar is always that of one point, and the section beside it has to be the shape that gave it.
    const point = chosen ?? (polar === undefined ? undefined : 0);
    const outputs: OutputFile[] = [];
    if (sheet !== undefined) outputs.push({ path: sheet, text: blankSheet(state) });
    if (history !== undefined)
      outputs.push({ path: history, text: campaignHistoryCsv(state), isHistory: true });
    if (section !== undefined) outputs.push(sectionFile(section, state, design, { chord, point }));
    if (polar !== undefined) {
      const subject = subjectOf(state, design);
      const polars = await solvedPolars(services, campaign, subject);
      outputs.push({
        path: polar,
        text: polarFile(savedSection(state, subject, point).name, polars[point ?? 0]),
      });
    }
    let set: SolvedSet | undefined;
    if (folder !== undefined) {
      const subject = subjectOf(state, design);
      const usual = usualSet(state.problem, conditionsOf(state, subject), chosen);
      const place = { folder, origin: originOf(services.library, campaign) };
      set = await solveSet(services.solver.xfoil(), savedFoil(state, subject), { ...usual, ...wish }, place);
      outputs.push(...set.outputs);
    }
    saveCampaignFiles(services.library, campaign, outputs);
    const name = (section ?? polar) && savedSection(state, subjectOf(state, design), point).name;
    const written = [...files, ...(set?.outputs.map(({ path }) => path) ?? [])];
    const lines = [
      files.length > 0 && `Wrote ${files.join(', ')}${name ? ` for "${name}"` : ''}.`,
      set && describeSet(set),
    ];
    print(options, { campaign, files: written, name, polars: set?.polars }, () =>
      lines.filter(Boolean).join('\n'),
    );
  });
}
