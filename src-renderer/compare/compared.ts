import { isEqual, omit, pick } from 'es-toolkit';
import type { Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { problemInForce } from '../../src-shared/campaign/lock.ts';
import { restingStatus, type Status } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { originOfResults } from '../../src-shared/problem/evaluators.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import { scalesWithBaseline } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { LIMITED_AT_POINTS } from '../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../api.ts';

export interface Loaded {
  id: string;
  entries: Entry[];
  state: CampaignState;
  status: Status;
}

export interface Compared extends Loaded {
  /** Its name, numbered where another has the same. */
  name: string;
  color: number;
}

export async function loadCampaign(id: string): Promise<Loaded> {
  const { entries, running } = await unwrap(campaignApi.$get({ param: { id }, query: {} }));
  const state = fold(entries);
  return { id, entries, state, status: running ? 'running' : restingStatus(state) };
}

export function withNamesAndColors(campaigns: Loaded[]): Compared[] {
  return campaigns.map((campaign, place) => {
    const { name } = campaign.state;
    const namesakes = campaigns.filter(({ state }) => state.name === name);
    const number = namesakes.length > 1 ? ` (${namesakes.indexOf(campaign) + 1})` : '';
    return { ...campaign, name: name + number, color: place };
  });
}

type Aspects = Record<string, (problem: Problem) => unknown>;

/** A difference in one of these puts the objective on another scale. */
const SCALE: Aspects = {
  objective: ({ objective }) => objective,
  'operating points': ({ points }) => points.map((point) => omit(point, ['name', ...LIMITED_AT_POINTS])),
  baseline: (problem) => scalesWithBaseline(problem) && problem.shape.baseline,
  evaluator: originOfResults,
};

/** A difference in one of these leaves the scale, and changes what can be reached on it. */
const REACH: Aspects = {
  'shape bounds': ({ shape }) => (FAMILIES[shape.family].freeForm ? shape : omit(shape, ['baseline'])),
  limits: ({ constraints, points }) => [constraints, points.map((point) => pick(point, LIMITED_AT_POINTS))],
};

function differing(aspects: Aspects, [first, ...others]: Loaded[]): string[] {
  return Object.entries(aspects)
    .filter(([, read]) =>
      others.some(({ state }) => !isEqual(read(problemInForce(state)), read(problemInForce(first.state)))),
    )
    .map(([name]) => name);
}

export function problemDifferences(campaigns: Loaded[]): { scale: string[]; reach: string[] } {
  return { scale: differing(SCALE, campaigns), reach: differing(REACH, campaigns) };
}

/** The campaigns whose objectives can share an axis. */
export function groupsOnOneScale(campaigns: Compared[]): Compared[][] {
  const groups: Compared[][] = [];
  for (const campaign of campaigns) {
    const group = groups.find(([first]) => differing(SCALE, [first, campaign]).length === 0);
    if (group) group.push(campaign);
    else groups.push([campaign]);
  }
  return groups;
}
