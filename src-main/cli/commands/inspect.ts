import { fitCst } from '../../../src-shared/airfoil/cst-fit.ts';
import { measureShape, type ShapeFeatures } from '../../../src-shared/airfoil/features.ts';
import { surfacesOf } from '../../../src-shared/airfoil/surfaces.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { formatPeak, formatPercent } from '../../../src-shared/format.ts';
import { DEFAULT_CST_ORDER } from '../../../src-shared/problem/schema.ts';
import { loadSection } from '../../files/load-section.ts';
import { type OutputOptions, print } from '../output.ts';

/** Lengths are fractions of the chord. */
interface Inspection extends ShapeFeatures {
  file: string;
  name: string;
  points: number;
  cstFitError: number;
  notes: string[];
}

function inspectFile(file: string): Inspection {
  const { name, section, notes } = loadSection(file);
  const cstFitError = fitCst(section, DEFAULT_CST_ORDER).maxError;
  return { file, name, ...measureShape(surfacesOf(section)), points: section.length, cstFitError, notes };
}

function inWords(found: Inspection): string {
  return [
    `${found.file}: ${found.name}, ${found.points} points`,
    `  thickness ${formatPeak(found.thickness, found.thicknessPosition)}, camber ${formatPeak(found.camber, found.camberPosition)}`,
    `  CST fit of order ${DEFAULT_CST_ORDER} within ${formatPercent(found.cstFitError, 3)} of the chord`,
    ...found.notes.map((note) => `  ${note}`),
  ].join('\n');
}

/** One line of JSON for each file. A bad file does not stop the rest, but sets the exit code. */
export function inspect(files: string[], options: OutputOptions): void {
  for (const file of files) {
    try {
      const found = inspectFile(file);
      print(options, found, () => inWords(found));
    } catch (cause) {
      const error = messageOf(cause);
      print(options, { file, error }, () => (error.includes(file) ? error : `${file}: ${error}`));
      process.exitCode = 1;
    }
  }
}
