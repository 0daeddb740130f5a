import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import { type Coefficients, isSolved } from '../../../src-shared/flow.ts';
import { objectiveOf } from '../../../src-shared/problem/objective.ts';
import { type Domain, type Site, squaredDistance } from '../domain.ts';

export interface Tried {
  site: Site;
  observation: Observation;
}

/** What a surrogate learns from: a design with a result at every point. */
export interface Solved {
  site: Site;
  points: Coefficients[];
  objective: number;
}

/** A campaign's observations, placed in its domain. */
export interface History {
  known: Knowledge;
  domain: Domain;
  tried: Tried[];
  /** Failed and unconfirmed designs are left out, so that they get no invented value. */
  solved: Solved[];
  seen: Set<string>;
  /** The best feasible design. */
  best: Solved | null;
  /** Where to look closely: the best design, or else the one that comes nearest to the limits. */
  focus: Site;
}

/** An unconfirmed design counts too: it gave nothing to use. */
export function hasFailed({ observation }: Tried): boolean {
  return observation.outcome.objective === null;
}

export function historyOf(known: Knowledge, domain: Domain): History {
  const tried = known.observations.map((observation) => ({
    site: domain.exactly(observation.design),
    observation,
  }));
  const solved: Solved[] = [];
  let best: Solved | null = null;
  let nearest = { site: domain.home, slack: Number.NEGATIVE_INFINITY };
  for (const { site, observation } of tried) {
    const { outcome, evaluation, index } = observation;
    if (outcome.objective === null) continue;
    // Confirming marks a leader's outcome down, so that its twins would look like gains.
    const points = evaluation.points.filter(isSolved);
    const row = {
      site,
      points,
      objective: objectiveOf(known.problem, observation.design, points, known.baseline),
    };
    solved.push(row);
    if (index === known.best) best = row;
    const slack = outcome.margins.reduce((sum, margin) => sum + Math.min(0, margin.slack), 0);
    // An imported design may lie where the search cannot go.
    if (slack > nearest.slack && domain.space.holds(site.design) && site.admitted) nearest = { site, slack };
  }
  const seen = new Set(tried.map(({ site }) => site.key));
  return { known, domain, tried, solved, seen, best, focus: (best ?? nearest).site };
}

/**
 * At most `count` rows, which bounds a surrogate's cost however long the campaign: half are the
 * nearest to the focus, a quarter the latest of the others, and a quarter are spread over the rest.
 */
export function mostTelling<Row extends { site: Site }>(rows: Row[], focus: Site, count: number): Row[] {
  if (rows.length <= count) return rows;
  const byDistance = rows
    .map((row) => ({ row, distance: squaredDistance(row.site, focus) }))
    .sort((first, second) => first.distance - second.distance)
    .map(({ row }) => row);
  const chosen = new Set(byDistance.slice(0, count / 2));
  for (let index = rows.length - 1; chosen.size < 0.75 * count; index--) chosen.add(rows[index]);
  const rest = byDistance.filter((row) => !chosen.has(row));
  const places = count - chosen.size;
  for (let place = 0; place < places; place++) chosen.add(rest[Math.floor((place * rest.length) / places)]);
  return [...chosen];
}
