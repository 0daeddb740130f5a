import { isUndefined, omitBy } from 'es-toolkit';
import { type AdvisorChange, methodChangeSchema } from '../../../src-shared/campaign/method.ts';
import { waitsOnClaude } from '../../../src-shared/campaign/pause.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { extendBudget, setRemaining } from '../../campaign/amend.ts';
import type { CampaignLog } from '../../campaign/log.ts';
import { checkSavePath, type DriveOptions, driveUnattended, requireConsent } from '../drive.ts';
import { takeResults } from '../measured.ts';
import { type BriefOptions, takeBrief } from '../new-brief.ts';
import { withServicesToRun } from '../with-services.ts';

interface ResumeOptions extends DriveOptions, AdvisorChange, BriefOptions {
  results?: string;
}

function amend(log: CampaignLog, options: ResumeOptions): void {
  const { advisor, model, startModel, spendingCap, extend, iterations, results } = options;
  const change = parseInput(
    methodChangeSchema,
    omitBy({ advisor, model, startModel, spendingCap }, isUndefined),
  );
  if (results !== undefined) takeResults(log, results);
  if (Object.keys(change).length > 0) log.append({ type: 'method-changed', change });
  if (extend) extendBudget(log, extend);
  if (iterations !== undefined) setRemaining(log, iterations);
  // Claude proposes some starts whoever advises, so the step that it held up is done without it.
  if (advisor === 'builtin' && waitsOnClaude(log.state.pause))
    log.append({ type: 'resumed', withoutAdvisor: true });
}

export function resume(reference: string, options: ResumeOptions): Promise<void> {
  checkSavePath(options);
  return withServicesToRun((services) => {
    const { library } = services;
    const id = library.find(reference);
    return library.change(id, async (log) => {
      if (!library.store.isCommandAllowed(id)) {
        await requireConsent(log.state.problem, options);
        library.store.allowCommand(id);
      }
      if ((options.problem ?? options.accept ?? options.leaders) !== undefined)
        await takeBrief(services, log, options);
      amend(log, options);
      await driveUnattended(services, id, options);
    });
  }, options.timeLimit);
}
