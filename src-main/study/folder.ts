import { studyReport } from '../../src-shared/report/study/report.ts';
import { CSV_FILES } from '../../src-shared/study/csv.ts';
import type { StudyResults } from '../../src-shared/study/results.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { summarizeStudy } from '../../src-shared/study/summarize.ts';
import { Leases } from '../store/leases.ts';
import { StudyStore } from './store.ts';

const LEASE = 'this study';
const OUTPUTS = { 'report.html': studyReport, ...CSV_FILES };

export type OutputName = keyof typeof OUTPUTS;
export const OUTPUT_NAMES = Object.keys(OUTPUTS) as OutputName[];

export interface Findings {
  results: StudyResults;
  output(name: OutputName): string;
}

/** One study's folder, open until it is closed. */
export class StudyFolder {
  readonly path: string;
  readonly store: StudyStore;
  readonly #leases: Leases;

  constructor(path: string) {
    this.path = path;
    this.store = new StudyStore(path);
    this.#leases = new Leases(path);
  }

  /** Does the work under the study's lease. It throws at once while another process runs the study. */
  claimed(work: () => void | Promise<void>): Promise<void> {
    const release = this.#leases.take(LEASE);
    return new Promise<void>((resolve) => resolve(work())).finally(release);
  }

  isRunningElsewhere(): boolean {
    return this.#leases.isHeldElsewhere(LEASE);
  }

  findings(study: Study): Findings {
    const stored = study.arms.map((arm) => this.store.repeats(arm));
    const results = summarizeStudy(study, stored);
    return { results, output: (name) => OUTPUTS[name](results, stored) };
  }

  close(): void {
    this.store.close();
  }
}
