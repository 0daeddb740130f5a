import { UserError } from '../../../src-shared/errors.ts';
import { namedFoil } from '../../../src-shared/formats/saved-names.ts';
import { loadSection } from '../../files/load-section.ts';
import { saveFiles } from '../../files/save-files.ts';
import { type OutputOptions, print, remark } from '../output.ts';
import { describeSet, type PolarSetOptions, solveSet, wishOf } from '../polar-set.ts';
import { withServices } from '../with-services.ts';

interface PolarsOptions extends OutputOptions, PolarSetOptions {
  out: string;
}

export function polars(nacaOrPath: string, options: PolarsOptions): Promise<void> {
  if (!options.re) throw new UserError('Give --re: a list (1e5,2e5) or a range (1e5:5e5:1e5).');
  const { notes, ...named } = loadSection(nacaOrPath);
  for (const note of notes) remark(note);
  return withServices(async ({ solver }) => {
    const set = await solveSet(solver.xfoil(), namedFoil(named), wishOf(options), { folder: options.out });
    saveFiles(set.outputs);
    const files = set.outputs.map(({ path }) => path);
    print(options, { files, polars: set.polars }, () => describeSet(set));
  });
}
