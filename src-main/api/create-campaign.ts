import { z } from 'zod';
import { carryOver } from '../../src-shared/campaign/carry-over.ts';
import { earlierResultsSchema } from '../../src-shared/campaign/measurement.ts';
import {
  type Method,
  type MethodInput,
  methodSchema,
  needsClaude,
  usesPrior,
} from '../../src-shared/campaign/method.ts';
import { nodeIds } from '../../src-shared/campaign/topology.ts';
import { UserError } from '../../src-shared/errors.ts';
import { describeFault, listFaults, parseInput } from '../../src-shared/formats/issues.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { DEFAULT_MODEL } from '../advisor/models.ts';
import { trimByPrior } from '../campaign/baseline.ts';
import { CampaignLog } from '../campaign/log.ts';
import { importKnown, takeResults } from '../campaign/results.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';
import { findKey } from './keys.ts';
import type { Services } from './services.ts';

export const newCampaignSchema = z.strictObject({
  problem: problemSchema,
  /** Checked once the settings have filled its gaps. */
  method: z.custom<MethodInput>((value) => typeof value === 'object' && value !== null).optional(),
  /** A campaign whose results are kept where they still apply. */
  from: z.string().optional(),
  earlier: earlierResultsSchema.optional(),
  /** The user has seen the problem's command and allows it. */
  allowCommand: z.boolean().optional(),
});
type NewCampaign = z.infer<typeof newCampaignSchema>;

/** Fills what the user left open from the settings. Claude advises whenever there is a key. */
async function resolvedMethod(services: Services, given: MethodInput): Promise<Method> {
  const { model, spendingCap } = services.settings.read();
  const advisor = given.advisor ?? ((await findKey(services.keys)) ? 'claude' : 'builtin');
  const method = parseInput(methodSchema, {
    ...given,
    advisor,
    spendingCap: given.spendingCap ?? spendingCap,
  });
  checkRoles(method);
  if (!needsClaude(method)) return method;
  await services.claudeConnection();
  return { ...method, model: method.model ?? (model || DEFAULT_MODEL) };
}

function checkRoles({ init, roles = {} }: Method): void {
  const nodes = nodeIds(init);
  const stranger = Object.keys(roles).find((id) => !nodes.includes(id));
  if (stranger === undefined) return;
  throw new UserError(
    `The starts "${init}" have no node "${stranger}". Their nodes: ${nodes.join(', ') || 'none'}.`,
  );
}

/** Saves a campaign, not yet started, and returns its id. */
export async function createCampaign(services: Services, request: NewCampaign): Promise<string> {
  const { problem, from, earlier = [], allowCommand = false } = request;
  const faults = problemFaults(problem);
  if (faults.length > 0) throw new UserError(listFaults(faults, describeFault));
  // No pool that lacks the problem now will ever hold it, unlike a missing XFOIL.
  if (evaluatorOf(problem).lookedUp) await services.solver.evaluatorFor(problem);
  const method = await resolvedMethod(services, request.method ?? {});
  const priorVersion = usesPrior(method) ? bundledPrior().version : null;
  const log = CampaignLog.inMemory(problem, method, priorVersion);
  if (evaluatorOf(problem).byHand) await trimByPrior(log);
  const carried = from === undefined ? [] : carryOver(services.library.read(from).state, problem);
  importKnown(log, carried);
  takeResults(log, earlier);
  return services.library.add(log.entries, {}, { commandAllowed: allowCommand });
}
