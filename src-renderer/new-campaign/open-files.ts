import { attempt } from 'es-toolkit';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import { readProblem } from '../../src-shared/problem/open.ts';
import { isJobFile } from '../../src-shared/xoptfoil2/read-job.ts';
import { readText } from '../components/files.ts';
import { dismissWithScreen, notifyDone, notifyUndoable } from '../components/notify.tsx';
import { checkProblem } from './check-draft.ts';
import { BLANK_DRAFT, currentDraft, type Draft, setDraft, withFamily } from './draft.ts';

/** A problem file names a baseline file, which a page cannot open unless the user picks it. */
export class BaselineNeeded extends Error {
  readonly problemFile: File;
  readonly path: string;

  constructor(problemFile: File, path: string) {
    super(`${problemFile.name} needs ${path}.`);
    this.problemFile = problemFile;
    this.path = path;
  }
}

/** What was typed is never replaced without a way back. */
export function replaceDraft(next: Draft, message: string): void {
  const before = currentDraft();
  setDraft(next);
  if (before !== BLANK_DRAFT) dismissWithScreen(notifyUndoable(message, () => setDraft(before)));
}

const isProblemFile = ({ name }: File): boolean => /\.(ya?ml|json)$/i.test(name) || isJobFile(name);

/** A lone file is the baseline whatever it is called. Among several, it is the one that the path names. */
function baselineAmong(files: File[], path: string): File | undefined {
  const wanted = path.split(/[\\/]/).at(-1)?.toLowerCase();
  return files.length === 1 ? files[0] : files.find(({ name }) => name.toLowerCase() === wanted);
}

export async function openProblem(file: File, others: File[] = []): Promise<void> {
  try {
    await openWithBaseline(file);
  } catch (error) {
    const baselineFile = error instanceof BaselineNeeded && baselineAmong(others, error.path);
    if (!baselineFile) throw error;
    await openWithBaseline(file, baselineFile);
  }
}

async function openWithBaseline(file: File, baselineFile?: File): Promise<void> {
  const baseline = baselineFile && readCoordinates(await readText(baselineFile), baselineFile.name);
  let baselineNotes: string[] | undefined;
  const opened = readProblem(await readText(file), file.name, (path) => {
    if (!baseline) throw new BaselineNeeded(file, path);
    baselineNotes = baseline.notes;
    return baseline;
  });
  // An edited context describes the problem that is being replaced.
  const method = { ...currentDraft().method, context: undefined };
  replaceDraft({ ...opened, method, baselineNotes }, `Opened ${file.name}.`);
}

/** Whoever brings a section most likely wants to start from it, which takes the free form. */
export async function openBaseline(file: File): Promise<void> {
  const { notes, ...baseline } = readCoordinates(await readText(file), file.name);
  const draft = currentDraft();
  const problem = withFamily(draft.problem, 'cst');
  setDraft({
    ...draft,
    problem: { ...problem, shape: { ...problem.shape, baseline } },
    baselineNotes: notes,
  });
  const message = `The search starts from ${file.name}, in free form.`;
  const { family } = draft.problem.shape;
  if (FAMILIES[family].freeForm) return notifyDone(message);
  const keepFamily = (): void =>
    setDraft({ ...currentDraft(), problem: withFamily(currentDraft().problem, family) });
  dismissWithScreen(notifyUndoable(message, keepFamily, 'Only compare with it'));
}

export async function openResults(file: File): Promise<void> {
  const text = await readText(file);
  setDraft({ ...currentDraft(), earlier: { fileName: file.name, text } });
}

const NAMES_DRAG = /(?<!\p{L})c_?d(?!\p{L})/iu;

/** A CSV may hold coordinates or results. One that names a CD and is neither is faulted as results. */
async function holdsResults(file: File): Promise<boolean> {
  const text = await readText(file);
  const problem = checkProblem(currentDraft().problem).value;
  const succeeds = (read: () => unknown): boolean => attempt(read)[0] === null;
  if (problem && succeeds(() => readResultsCsv(text, problem))) return true;
  return NAMES_DRAG.test(text) && !succeeds(() => readCoordinates(text, file.name));
}

/** A problem may be dropped together with its baseline. */
export async function openDropped(files: File[]): Promise<void> {
  const problemFile = files.find(isProblemFile);
  const others = files.filter((file) => file !== problemFile);
  if (problemFile) return openProblem(problemFile, others);
  for (const file of others) {
    if (await holdsResults(file)) {
      await openResults(file);
      notifyDone(`Took ${file.name} as earlier results.`);
    } else await openBaseline(file);
  }
}
