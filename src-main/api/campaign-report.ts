import packageFile from '../../package.json' with { type: 'json' };
import type { Subject } from '../../src-shared/campaign/events.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import { UserError } from '../../src-shared/errors.ts';
import { maySolveUnasked } from '../../src-shared/given-up/given-up.ts';
import type { FlowData, Flows } from '../../src-shared/report/campaign/flow-figures.ts';
import { campaignReport } from '../../src-shared/report/campaign/report.ts';
import { solveCheck } from '../campaign/check.ts';
import { layersOf, storedLayers } from '../campaign/layers.ts';
import type { CampaignLog } from '../campaign/log.ts';
import { solvedPolars, storedPolars, storedPressures } from './analysis.ts';
import type { Services } from './services.ts';

/** A report is still written where XFOIL is missing, and says why it has no polars. */
async function flowsOf(services: Services, log: CampaignLog, id: string, best: Subject): Promise<Flows> {
  const { state } = log;
  const xfoil = services.solver.xfoil();
  let polarFault: string | null = null;
  const solvedOr = <Value>(solving: Promise<Value>, stored: () => Value): Promise<Value> =>
    solving.catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      polarFault = error.message;
      return stored();
    });
  const dataOf = async (subject: Subject): Promise<FlowData> => ({
    subject,
    pressures: storedPressures(services, id, subject),
    polars: await solvedOr<FlowData['polars']>(solvedPolars(services, id, subject), () =>
      storedPolars(services, id, subject),
    ),
    layers: await solvedOr<FlowData['layers']>(layersOf(log, subject, xfoil, services.closing), () =>
      storedLayers(log, subject),
    ),
  });
  const [ofBest, baseline, check] = await Promise.all([
    dataOf(best),
    state.problem.shape.baseline ? dataOf('baseline') : null,
    // It is not logged, as a report leaves its campaign's events alone.
    maySolveUnasked(state) ? solvedOr(solveCheck(state, xfoil, services.closing), () => null) : null,
  ]);
  return { best: ofBest, baseline, check, polarFault };
}

export async function reportOn(services: Services, id: string): Promise<string> {
  const log = services.library.read(id);
  const { state } = log;
  const shown = bestOrNearest(state);
  const flows = shown && (await flowsOf(services, log, id, shown.index));
  return campaignReport(state, flows, packageFile.version);
}
