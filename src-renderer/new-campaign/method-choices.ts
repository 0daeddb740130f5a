import type { Method } from '../../src-shared/campaign/method.ts';

type Choices<Value extends string> = Record<Value, { label: string; hint: string }>;

export const STARTS: Choices<Method['init']> = {
  auto: { label: 'Automatic', hint: 'Where the prior points, or else at random.' },
  random: { label: 'Random', hint: 'Independent draws from the whole space.' },
  lhs: { label: 'Latin hypercube', hint: 'Spread evenly along each variable.' },
  sobol: { label: 'Sobol', hint: 'Spread evenly through the space.' },
  single: { label: 'Claude: Single', hint: 'One call proposes the starts, for you to review.' },
  diamond: { label: 'Claude: Diamond', hint: 'Two proposers and a merger.' },
  debate: { label: 'Claude: Debate', hint: 'Three proposers revise after seeing each other.' },
  tournament: { label: 'Claude: Tournament', hint: 'Four proposers, merged in pairs.' },
};

export const ADVISORS: Choices<Method['advisor']> = {
  claude: { label: 'Claude', hint: 'Writes the hypothesis, and reads your edits.' },
  builtin: { label: 'Built-in', hint: 'Writes from the surrogate. Not a language model.' },
};

export const PREDICTIONS: Choices<Method['predictions']> = {
  batched: { label: 'Whole shortlist in one call', hint: 'One call for each ordering.' },
  'per-design': { label: 'One call for each design', hint: 'As in the paper, at many times the cost.' },
};
