import { isEqual } from 'es-toolkit';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { designOf, evaluationOf } from '../../src-shared/campaign/subject.ts';
import { formatCount } from '../../src-shared/format.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { isSheet, readSheet, waitingSubjects } from '../../src-shared/formats/results-sheet.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { CampaignLog } from '../campaign/log.ts';
import { enterResult, importResults, knownResults } from '../campaign/results.ts';
import { readTextFile } from '../files/text-file.ts';
import { remark } from './output.ts';

export function whatToMeasure(id: string, state: CampaignState): string {
  const lines = waitingSubjects(state).map((subject) => {
    const design = designOf(state, subject);
    return design ? `  #${Number(subject) + 1} ${designSpace(state.problem).label(design)}` : '  baseline';
  });
  return [
    'Waiting for results of:',
    ...lines,
    `Get a shape with:       foilwright save ${id} --design NUMBER --section shape.dat`,
    `Get a form to fill in:  foilwright save ${id} --sheet results.csv`,
    `Then go on with:        foilwright resume ${id} --results results.csv`,
  ].join('\n');
}

/** Takes a filled-in sheet, whose rows may also correct earlier ones, or a table of designs and results. */
export function takeResults(log: CampaignLog, path: string): void {
  const text = readTextFile(path);
  const { state } = log;
  if (!isSheet(text, state)) {
    const rows = knownResults(state.problem, readResultsCsv(text, state.problem, path));
    const taken = importResults(log, rows);
    remark(
      `Took ${formatCount(taken, 'result')}${taken < rows.length ? '; the others were known already' : ''}.`,
    );
    return;
  }
  const counts = { taken: 0, corrected: 0 };
  for (const { subject, points } of readSheet(text, state, path)) {
    const before = evaluationOf(state, subject);
    if (isEqual(before?.points, points)) continue;
    enterResult(log, subject, points);
    counts[before ? 'corrected' : 'taken']++;
  }
  remark(
    `Took ${formatCount(counts.taken, 'result')}${counts.corrected ? `, and corrected ${counts.corrected}` : ''}.`,
  );
}
