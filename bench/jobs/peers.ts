import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compact, uniq } from 'es-toolkit';
import { execa } from 'execa';
import { removeFolder, temporaryFolder } from '../../test/support/app.ts';

export const NO_PYTHON = 'skipped: set FOILWRIGHT_PEER_PYTHON';

/** What judge.py prints. */
export interface Verdict {
  score: number | null;
  broken: string[];
  ripples: [upper: number, lower: number];
}

interface Peers {
  /** Gradient descent on NeuralFoil, timed as a whole process. */
  design(job: string): Promise<{ coordinates: string; seconds: number }>;
  /** Scores sections with plain XFOIL, in one process, so that the baseline's polar is solved once. */
  judge(job: string, sections: (string | null)[]): Promise<Verdict[]>;
}

function unscored(why: string): Verdict {
  return { score: null, broken: [why], ripples: [0, 0] };
}

async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = temporaryFolder();
  try {
    return await work(folder);
  } finally {
    removeFolder(folder);
  }
}

/** The shared folder's scripts; null when FOILWRIGHT_PEER_PYTHON is not set. */
export function peersIn(shared: string): Peers | null {
  const python = process.env.FOILWRIGHT_PEER_PYTHON;
  if (!python) return null;
  const script = (name: string): string => join(shared, 'peers', name);

  /** The judge dies on a section that has no polar, so it is started again on those after it. */
  const verdictsOn = async (job: string, files: string[]): Promise<Verdict[]> => {
    if (files.length === 0) return [];
    const { stdout, stderr } = await execa(python, [script('judge.py'), job, ...files], {
      reject: false,
      lines: true,
    });
    const verdicts: Verdict[] = stdout.map((line) => JSON.parse(line));
    if (verdicts.length === files.length) return verdicts;
    const failure = unscored(`the judge failed: ${stderr.at(-1)}`);
    return [...verdicts, failure, ...(await verdictsOn(job, files.slice(verdicts.length + 1)))];
  };

  return {
    design: (job) =>
      inFolder(async (folder) => {
        const saved = join(folder, 'peer.dat');
        const { durationMs } = await execa(python, [script('neuralfoil_design.py'), job, saved]);
        return { coordinates: readFileSync(saved, 'utf8'), seconds: durationMs / 1000 };
      }),
    judge: (job, sections) =>
      inFolder(async (folder) => {
        const distinct = uniq(compact(sections));
        const files = distinct.map((_, place) => join(folder, `${place}.dat`));
        for (const [place, file] of files.entries()) writeFileSync(file, distinct[place]);
        const verdicts = await verdictsOn(job, files);
        return sections.map((section) =>
          section === null ? unscored('no confirmed design') : verdicts[distinct.indexOf(section)],
        );
      }),
  };
}
