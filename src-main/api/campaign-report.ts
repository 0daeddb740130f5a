import packageFile from '../../package.json' with { type: 'json' };
import type { Subject } from '../../src-shared/campaign/events.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { FlowData, Flows } from '../../src-shared/report/campaign/flow-figures.ts';
import { campaignReport } from '../../src-shared/report/campaign/report.ts';
import { solvedPolars, storedPolars, storedPressures } from './analysis.ts';
import type { Services } from './services.ts';

/** A report is still written where XFOIL is missing, and says why it has no polars. */
async function flowsOf(services: Services, id: string, best: Subject, hasBaseline: boolean): Promise<Flows> {
  let polarFault: string | null = null;
  const dataOf = async (subject: Subject): Promise<FlowData> => ({
    subject,
    pressures: storedPressures(services, id, subject),
    polars: await solvedPolars(services, id, subject).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      polarFault = error.message;
      return storedPolars(services, id, subject);
    }),
  });
  const [ofBest, baseline] = await Promise.all([dataOf(best), hasBaseline ? dataOf('baseline') : null]);
  return { best: ofBest, baseline, polarFault };
}

export async function reportOn(services: Services, id: string): Promise<string> {
  const { state } = services.library.read(id);
  const hasBaseline = state.problem.shape.baseline !== undefined;
  const shown = bestOrNearest(state);
  const flows = shown && (await flowsOf(services, id, shown.index, hasBaseline));
  return campaignReport(state, flows, packageFile.version);
}
