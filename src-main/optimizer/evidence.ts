import { mean, range } from 'd3-array';
import type { RegionEvidence } from '../../src-shared/campaign/forecast.ts';
import type { Axis } from '../../src-shared/problem/design.ts';
import { levelsOf } from '../../src-shared/problem/grid.ts';
import { allows, type Bounds, type Region } from '../../src-shared/problem/region.ts';
import { gaussian } from '../../src-shared/random.ts';
import type { Scored } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import type { CandidateSearch } from './search/candidate-search.ts';
import { variety, vectorsOf } from './search/ranking.ts';

const CONTENDERS = 24;
const SCENARIOS = 400;
const CENSUS = 300;

const censuses = new WeakMap<CandidateSearch, DesignVector[]>();

export function evidenceOf(search: CandidateSearch, region: Region): RegionEvidence {
  const leader = search.ranked().at(0)?.x;
  return {
    ...extentOf(search, region),
    improvementChance: improvementChance(search, variety(search.ranked(region), CONTENDERS)),
    mostPromising: leader
      ? { design: leader.design, inside: search.feasibleSet(region).surrounds(leader) }
      : null,
  };
}

/** Counted on a small grid. Elsewhere it is estimated from a sample, where arithmetic cannot give it. */
function extentOf(search: CandidateSearch, region: Region): Pick<RegionEvidence, 'unseen' | 'share'> {
  const { space, seen, tried } = search.data;
  const set = search.feasibleSet(region);
  const census = censusOf(search);
  const admitted = census.filter((x) => x.admitted);
  if (space.smallGrid) {
    const inside = admitted.filter((x) => set.surrounds(x));
    const unseen = inside.filter(({ key }) => !seen.has(key)).length;
    return { unseen, share: inside.length / Math.max(1, admitted.length) };
  }

  const { variables, features, gridSize } = space.designs;
  const bounded = ({ name }: Axis): boolean => Object.hasOwn(region, name);
  const byVariables = variables
    .filter(bounded)
    .reduce((share, axis) => share * shareOf(axis, region[axis.name]), 1);
  const onFeatures = search.feasibleSet(
    Object.fromEntries(features.filter(bounded).map(({ name }) => [name, region[name]])),
  );
  const share = byVariables * (mean(admitted, (x) => Number(onFeatures.surrounds(x))) ?? 0);
  if (gridSize === null) return { unseen: null, share };
  const used = tried.filter(({ x }) => space.designs.holds(x.design) && set.holds(x)).length;
  const estimate = Math.round((gridSize * share * admitted.length) / census.length) - used;
  return { unseen: search.ranked(region).length > 0 ? Math.max(1, estimate) : 0, share };
}

function shareOf(axis: Axis, bounds: Bounds): number {
  if (axis.step !== undefined) return mean(levelsOf(axis), (level) => Number(allows(bounds, level))) ?? 0;
  return Math.max(0, Math.min(bounds.max, axis.max) - Math.max(bounds.min, axis.min)) / (axis.max - axis.min);
}

function censusOf(search: CandidateSearch): DesignVector[] {
  const { space } = search.data;
  const random = search.random('census');
  const draw = (): DesignVector[] =>
    space.isAroundBaseline
      ? search.feasibleSet().sample(CENSUS, new Set(), random)
      : range(CENSUS).map(() => space.drawn(space.steps.map(random)));
  const census = space.smallGrid ?? censuses.get(search) ?? draw();
  censuses.set(search, census);
  return census;
}

/** The share of joint draws from the posterior in which one of the contenders beats the best so far. */
function improvementChance(search: CandidateSearch, contenders: Scored[]): number {
  const { acquisition } = search;
  const factor = acquisition.model.correlationFactor(vectorsOf(contenders));
  const random = search.random('scenarios');
  const size = contenders.length;
  const bar = search.data.best?.objective ?? acquisition.incumbent;
  const wins = range(SCENARIOS).filter(() => {
    const draws = contenders.map(() => gaussian(random));
    // Neighbours tend to fail together, so one draw decides for all.
    const logLuck = Math.log(random());
    return contenders.some(({ mean, sd, logFeasibility }, row) => {
      let error = 0;
      for (let column = 0; factor && column <= row; column++)
        error += factor[row * size + column] * draws[column];
      return logLuck < logFeasibility && acquisition.sign * (mean + sd * error - bar) > 0;
    });
  });
  return wins.length / SCENARIOS;
}
