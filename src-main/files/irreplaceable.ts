import { attempt, isEqual } from 'es-toolkit';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { observationAt } from '../../src-shared/campaign/designs.ts';
import type { Entry } from '../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { exportSection, SECTION_FORMATS } from '../../src-shared/formats/export-section.ts';
import { type ResultRow, resultRows } from '../../src-shared/formats/measurements.ts';
import { readNumber, tidy } from '../../src-shared/formats/numbers.ts';
import { savedSection } from '../../src-shared/formats/saved-names.ts';
import { EVALUATORS } from '../../src-shared/problem/evaluators.ts';

export interface Logged {
  state: CampaignState;
  entries: readonly Entry[];
}

/** Our reports, drawings, exports and studies' runs, and a solver's polar. None is a table of measurements. */
const COMPUTED_FILE = /^\s*(?:<|\{"format"|method,seed,rerun,)|^\s*Calculated polar for:/m;
const COMPUTED_SOURCES = Object.entries(EVALUATORS).flatMap(([name, { byHand }]) => (byHand ? [] : name));
/** What a spreadsheet keeps of a number, with room to spare. */
const DIGITS = 6;

const cellValue = (cell: string | undefined): number => tidy(readNumber(cell ?? '') ?? Number.NaN, DIGITS);

/** Every coefficient that the log has ever held, so also those that were corrected since. */
function loggedCoefficients(entries: readonly Entry[]): Set<number> {
  const values = new Set<number>();
  JSON.stringify(entries, (key, value) => {
    if (/^c[ldm]$/.test(key) && typeof value === 'number') values.add(tidy(value, DIGITS));
    return value;
  });
  return values;
}

const isComputed = (row: ResultRow): boolean => COMPUTED_SOURCES.includes(row.cell('source') ?? '');

/** Whether a row is one of this campaign's history with nothing typed over it, or a computed one of another's. */
function isLoggedIn({ state, entries }: Logged): (row: ResultRow) => boolean {
  const logged = loggedCoefficients(entries);
  return (row) => {
    const { objective } = observationAt(state, Number(row.cell('design')) - 1)?.outcome ?? {};
    const isOwn = objective != null && tidy(objective, DIGITS) === cellValue(row.cell('objective'));
    if (!isOwn && isComputed(row)) return true;
    return Boolean(row.cell('source')) && row.coefficients.every((cell) => logged.has(cellValue(cell)));
  };
}

/** `historyOf` is the campaign whose history would take the file's place. */
export function holdsMeasurements(text: string, historyOf?: Logged): boolean {
  if (COMPUTED_FILE.test(text.slice(0, 200))) return false;
  const rows = resultRows(text);
  return rows.length > 0 && !rows.every(historyOf ? isLoggedIn(historyOf) : isComputed);
}

/** Whether it is an export with entered results, which `replacement` does not carry on. */
export function holdsExportedMeasurements(text: string, replacement = ''): boolean {
  const sources = text.startsWith('{"format"') ? [...text.matchAll(/"source":"(\w+)"/g)] : [];
  if (sources.every(([, source]) => COMPUTED_SOURCES.includes(source))) return false;
  // An event keeps its place and its time through every migration.
  const [before, after] = [text, replacement].map(
    (json) => attempt((): string[] => JSON.parse(json).entries.map(({ at }: Entry) => at))[1],
  );
  return !before?.every((at, place) => at === after?.[place]);
}

export function isProblemFile(text: string): boolean {
  return ['shape', 'points'].every((key) => new RegExp(`^${key} *:`, 'm').test(text));
}

/** Knows an input that has moved, or whose path was never seen because it was opened in the app. */
export function holdsInput(text: string, state: CampaignState): boolean {
  const { context, notes } = state.method;
  if (text === context || text === notes) return true;
  const { baseline } = state.problem.shape;
  if (typeof baseline !== 'object') return false;
  const saved = savedSection(state, 'baseline');
  if (SECTION_FORMATS.some((format) => exportSection(saved, format).text === text)) return false;
  return isEqual(attempt(() => readCoordinates(text, '').section)[1], baseline.section);
}
