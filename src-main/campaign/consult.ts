import { isColleague } from '../../src-shared/campaign/colleague.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import type { Fit } from '../../src-shared/campaign/forecast.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { Claim } from '../../src-shared/claims/claim.ts';
import { UserError } from '../../src-shared/errors.ts';
import { maySolveUnasked } from '../../src-shared/given-up/given-up.ts';
import type { PointLayers } from '../../src-shared/layer/layer.ts';
import { builtinAdvisor } from '../advisor/builtin.ts';
import type { Advisor, CloseLook, Consultation } from '../advisor/contract.ts';
import { chooseClaims } from '../advisor/free-form/claims.ts';
import { modelFor } from '../advisor/models.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { layersOf } from './layers.ts';
import { ledgerOf } from './ledger.ts';
import type { CampaignLog } from './log.ts';
import type { LoopContext } from './loop-context.ts';

/** A hypothesis stands without the layer, so a broken XFOIL does not hold it up. */
export async function layersIfAtHand(
  { log, inspector, signal }: LoopContext,
  subject: Subject,
): Promise<PointLayers[] | null> {
  if (!inspector || !maySolveUnasked(log.state)) return null;
  try {
    return await layersOf(log, subject, inspector(), signal);
  } catch (error) {
    if (error instanceof UserError && !signal.aborted) return null;
    throw error;
  }
}

export function consultation(context: LoopContext, fit?: Fit): Consultation {
  const { log, optimizer, signal, budget, attended } = context;
  const known = knowledgeOf(log.state);
  const fitted = async (): Promise<Fit> => fit ?? optimizer.fit(known);
  const closeLook: CloseLook = {
    trials: async () => optimizer.trials(known, await fitted()),
    layers: (index) => layersIfAtHand(context, index),
  };
  return {
    known,
    signal,
    survey: async () => optimizer.survey(known, await fitted()),
    tests: log.state.tests,
    closeLook: attended ? closeLook : null,
    model: (purpose) => modelFor(log.state.method, purpose),
    ledger: ledgerOf(log, budget),
  };
}

/** The built-in advisor's claims about the best design as it is now, at a review or not. */
export async function builtinClaims({ state }: CampaignLog, optimizer: OptimizerPort): Promise<Claim[]> {
  const known = knowledgeOf(state);
  const trials = await optimizer.trials(known, await optimizer.fit(known));
  return trials ? chooseClaims(known, trials, state.tests) : [];
}

export async function advisorOf(context: LoopContext): Promise<Advisor> {
  const { state } = context.log;
  const isClaudes = state.method.advisor === 'claude' && !state.withoutAdvisor && !isColleague(state);
  return isClaudes ? context.claude() : builtinAdvisor;
}
