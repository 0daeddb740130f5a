import { formatList } from '../format.ts';
import { designSpace } from '../problem/space.ts';
import { solvedIdeas } from './colleague.ts';
import type { Conclusion, Deliberation } from './deliberation.ts';
import { briefAt } from './history.ts';
import type { CampaignState } from './state.ts';
import { describeRegion } from './trail.ts';

export type Concluded = Deliberation & { conclusion: Conclusion };

export function concludedIn({ deliberations }: CampaignState): Concluded[] {
  return deliberations.filter((each): each is Concluded => each.conclusion !== null);
}

export function conclusionTitle({ iteration, conclusion }: Concluded): string {
  return `Claude's conclusion (${conclusion.model}), at iteration ${iteration}`;
}

/** Its parts by name, each as lines. Those that it lacks are left out. */
export function conclusionParts(state: CampaignState, { seq, conclusion }: Concluded): [string, string[]][] {
  const { hypothesis, untraced, claims, region, ideas } = conclusion;
  const solved = solvedIdeas(state);
  const designs = ideas.map((idea) => {
    const found = solved.find((each) => each.idea === idea);
    return `${found ? `#${found.observation.index + 1}` : 'Not solved'}: ${idea.reason}`;
  });
  const space = designSpace(briefAt(state, seq).problem);
  const parts: [string, string[]][] = [
    ['Hypothesis', hypothesis.split(/\n+/)],
    ['Figures with no source', untraced.length > 0 ? [formatList(untraced)] : []],
    ['Claims', claims.map(({ text }) => text)],
    ['Region', Object.keys(region).length > 0 ? [describeRegion(space, region)] : []],
    ['Its designs', designs],
  ];
  return parts.filter(([, lines]) => lines.length > 0);
}
