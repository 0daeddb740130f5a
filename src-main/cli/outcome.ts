import { bestOf } from '../../src-shared/campaign/best.ts';
import { plannedDesigns, restingStatus } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { formatAxisValue, formatCost, formatCount, formatObjective } from '../../src-shared/format.ts';
import { describeObjective } from '../../src-shared/problem/assess.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

/** What `run`, `resume` and `replay` print with --json. */
export function outcomeJson(campaign: string, state: CampaignState): object {
  const best = bestOf(state);
  const { calls, inputTokens, outputTokens, cost } = state.usage;
  return {
    campaign,
    name: state.name,
    status: restingStatus(state),
    pause: state.pause,
    method: state.method,
    best: best && {
      number: best.index + 1,
      design: best.design,
      objective: best.outcome.objective,
      points: best.evaluation.points,
    },
    evaluations: state.observations.length,
    solverRuns: state.solverRuns,
    lookedUp: isLookedUp(state),
    llm: { calls, inputTokens, outputTokens, cost },
    history: state.observations.map(({ iteration, design, chosenBy, outcome }) => ({
      iteration,
      design,
      chosenBy,
      status: outcome.status,
      objective: outcome.objective,
    })),
    waiting: state.pending.map(({ index, design }) => ({ number: index + 1, design })),
  };
}

function isLookedUp({ observations }: CampaignState): boolean {
  return observations.some(({ evaluation }) => evaluation.source === 'pool');
}

export function bestInWords(state: CampaignState): string {
  const best = bestOf(state);
  if (!best) return 'no feasible design yet';
  return `best ${describeObjective(state.problem).symbol} ${formatObjective(best.outcome.objective)}`;
}

export function outcomeInWords(campaign: string, state: CampaignState): string {
  const { usage, observations } = state;
  const space = designSpace(state.problem);
  const best = bestOf(state);
  const measured = best && space.measure(best.design);
  const designs = `${observations.length} of ${formatCount(plannedDesigns(state), 'design')}`;
  const source = isLookedUp(state)
    ? 'looked up in the bundled pool, not solved here'
    : formatCount(state.solverRuns, 'solver run');
  return [
    `${state.name} (${campaign}): ${restingStatus(state)}, ${designs}, ${source}`,
    best
      ? `#${best.index + 1} ${space.label(best.design)}: ${bestInWords(state)}`
      : 'No feasible design yet.',
    ...(measured
      ? space.designerAxes.map((axis) => `  ${axis.label}: ${formatAxisValue(axis, measured[axis.name])}`)
      : []),
    ...(usage.calls > 0
      ? [
          `Claude: ${formatCount(usage.calls, 'call')}, ${formatCount(usage.inputTokens)} tokens in, ` +
            `${formatCount(usage.outputTokens)} out, about ${formatCost(usage.cost)}`,
        ]
      : []),
  ].join('\n');
}
