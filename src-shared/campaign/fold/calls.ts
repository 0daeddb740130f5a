import type { ModelCall } from '../advice.ts';
import { currentIteration } from '../rounds.ts';
import type { CampaignState, Logged } from '../state.ts';

export function endCall(state: CampaignState, sent: number | undefined): void {
  state.callsUnderWay = state.callsUnderWay.filter(({ seq }) => seq !== sent);
}

export function countCall(state: CampaignState, when: Logged, call: ModelCall): void {
  const { usage } = state;
  state.calls.push({ ...when, iteration: currentIteration(state), ...call });
  state.usage = {
    calls: usage.calls + 1,
    inputTokens: usage.inputTokens + call.inputTokens,
    cachedTokens: usage.cachedTokens + call.cachedTokens,
    outputTokens: usage.outputTokens + call.outputTokens,
    cost: usage.cost + call.cost,
  };
}
