import { type Method, usesAdvisor } from '../campaign/method.ts';
import { formatList } from '../format.ts';
import type { RunResult, StartSet } from './study.ts';

const NAMES = { claude: 'Claude', builtin: 'built-in' } as const;

/** Who advised a run, which after a change is not who advises its method now. With no run, who will. */
export function advisorsOf(method: Method, run?: RunResult | null): string[] {
  if (!usesAdvisor(method)) return ['none'];
  if (!run || run.advisors?.length === 0) return [NAMES[method.advisor]];
  // An older run had one advisor, and called a model only if that was Claude.
  const { advisors = [run.usage.calls > 0 ? 'claude' : 'builtin'] } = run;
  return advisors.map((advisor) => NAMES[advisor]);
}

/** Such as "advised by claude-opus-4-6 and started by claude-haiku-5-5". */
export function ranBy(method: Method, run: RunResult, starts: StartSet | null): string {
  const builtin = advisorsOf(method, run).includes(NAMES.builtin) ? ['the built-in advisor'] : [];
  const advisors = [...run.models, ...builtin];
  return [
    advisors.length > 0 && `advised by ${formatList(advisors)}`,
    starts && `started by ${formatList(starts.models)}`,
  ]
    .filter(Boolean)
    .join(' and ');
}
