import { mean, range } from 'd3-array';
import type { RegionEvidence } from '../../src-shared/campaign/forecast.ts';
import type { Axis } from '../../src-shared/problem/design.ts';
import { levelsOf } from '../../src-shared/problem/grid.ts';
import { allows, type Bounds, type Region } from '../../src-shared/problem/region.ts';
import { gaussian } from '../../src-shared/random.ts';
import type { Site } from './domain.ts';
import type { Forecast } from './model/surrogate.ts';
import type { Outlook } from './search/outlook.ts';
import { sitesOf, variety } from './search/ranking.ts';

const CONTENDERS = 24;
const SCENARIOS = 400;
const CENSUS = 300;

const censuses = new WeakMap<Outlook, Site[]>();

export function evidenceOf(outlook: Outlook, region: Region): RegionEvidence {
  const leader = outlook.prospects().at(0)?.site;
  return {
    ...extentOf(outlook, region),
    improvementChance: improvementChance(outlook, variety(outlook.prospects(region), CONTENDERS)),
    mostPromising: leader
      ? { design: leader.design, inside: outlook.territory(region).surrounds(leader) }
      : null,
  };
}

/** Counted on a small grid. Elsewhere it is estimated from a sample, where arithmetic cannot give it. */
function extentOf(outlook: Outlook, region: Region): Pick<RegionEvidence, 'unseen' | 'share'> {
  const { domain, seen, tried } = outlook.surrogate.history;
  const territory = outlook.territory(region);
  const census = censusOf(outlook);
  const admitted = census.filter((site) => site.admitted);
  if (domain.smallGrid !== null) {
    const inside = admitted.filter((site) => territory.surrounds(site));
    const unseen = inside.filter(({ key }) => !seen.has(key)).length;
    return { unseen, share: inside.length / Math.max(1, admitted.length) };
  }

  const { variables, features, gridSize } = domain.space;
  const bounded = ({ name }: Axis): boolean => Object.hasOwn(region, name);
  const byVariables = variables
    .filter(bounded)
    .reduce((share, axis) => share * shareOf(axis, region[axis.name]), 1);
  const onFeatures = outlook.territory(
    Object.fromEntries(features.filter(bounded).map(({ name }) => [name, region[name]])),
  );
  const share = byVariables * (mean(admitted, (site) => Number(onFeatures.surrounds(site))) ?? 0);
  if (gridSize === null) return { unseen: null, share };
  const used = tried.filter(({ site }) => domain.space.holds(site.design) && territory.holds(site)).length;
  const estimate = Math.round((gridSize * share * admitted.length) / census.length) - used;
  return { unseen: outlook.prospects(region).length > 0 ? Math.max(1, estimate) : 0, share };
}

function shareOf(axis: Axis, bounds: Bounds): number {
  if (axis.step !== undefined) return mean(levelsOf(axis), (level) => Number(allows(bounds, level))) ?? 0;
  return Math.max(0, Math.min(bounds.max, axis.max) - Math.max(bounds.min, axis.min)) / (axis.max - axis.min);
}

function censusOf(outlook: Outlook): Site[] {
  let census = censuses.get(outlook);
  if (!census) {
    const { domain } = outlook.surrogate.history;
    const random = outlook.random('census');
    if (domain.smallGrid !== null) census = range(domain.smallGrid).map((index) => domain.numbered(index));
    else if (domain.isAroundBaseline) census = outlook.territory().sample(CENSUS, new Set(), random);
    else census = range(CENSUS).map(() => domain.drawn(domain.steps.map(random)));
    censuses.set(outlook, census);
  }
  return census;
}

/** The share of joint draws from the posterior in which one of the contenders beats the best so far. */
function improvementChance(outlook: Outlook, contenders: Forecast[]): number {
  const { surrogate } = outlook;
  const factor = surrogate.correlationFactor(sitesOf(contenders));
  const random = outlook.random('scenarios');
  const size = contenders.length;
  const wins = range(SCENARIOS).filter(() => {
    const draws = contenders.map(() => gaussian(random));
    // Neighbours tend to fail together, so one draw decides for all.
    const logLuck = Math.log(random());
    return contenders.some(({ mean, sd, logFeasibility }, row) => {
      let error = 0;
      for (let column = 0; factor && column <= row; column++)
        error += factor[row * size + column] * draws[column];
      return logLuck < logFeasibility && surrogate.sign * (mean + sd * error - surrogate.incumbent) > 0;
    });
  });
  return wins.length / SCENARIOS;
}
