import { nameDesign } from '../../src-shared/campaign/design-name.ts';
import { describeTaken } from '../../src-shared/campaign/measurement.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { designOf } from '../../src-shared/campaign/subject.ts';
import { readCampaignResults } from '../../src-shared/formats/results-csv.ts';
import { measurableSubjects, waitingSubjects } from '../../src-shared/formats/results-sheet.ts';
import type { CampaignLog } from '../campaign/log.ts';
import { takeResults as take } from '../campaign/results.ts';
import { readTextFile } from '../files/text-file.ts';
import { unusedPath } from '../files/typed-path.ts';
import { remark } from './output.ts';

export function whatToMeasure(id: string, state: CampaignState): string {
  const needed = waitingSubjects(state);
  const lines = measurableSubjects(state).map((subject) => {
    const design = designOf(state, subject);
    const name = design ? `#${Number(subject) + 1} ${nameDesign(state, Number(subject))}` : 'baseline';
    if (needed.includes(subject)) return `  ${name}`;
    return `  ${name}, if you want ${design ? 'it to count under the new brief' : 'to know the gain over it'}`;
  });
  const sheet = unusedPath('results.csv');
  return [
    'Waiting for results of:',
    ...lines,
    `Get a shape with:       foilwright save ${id} --design NUMBER --section ${unusedPath('shape.dat')}`,
    `Get a form to fill in:  foilwright save ${id} --sheet ${sheet}`,
    `Then go on with:        foilwright resume ${id} --results ${sheet}`,
  ].join('\n');
}

/** Takes a filled-in sheet, whose rows may also correct earlier ones, or a table of designs and results. */
export function takeResults(log: CampaignLog, path: string): void {
  const taken = take(log, readCampaignResults(readTextFile(path), log.state, path));
  remark([describeTaken(taken), ...taken.doubts.map((doubt) => `Check: ${doubt}`)].join('\n'));
}
