import { maxBy } from 'es-toolkit';
import { samplesIn } from '../../../src-shared/band.ts';
import { type Setting, type Site, sampleAt, sitesOf } from '../../../src-shared/claims/effect.ts';
import type { Coefficients, Performance } from '../../../src-shared/flow.ts';
import { referenceAt, scalesWithBaseline } from '../../../src-shared/problem/objective.ts';
import { termsOf } from '../../../src-shared/problem/terms.ts';

/** A design's result at a site that counts for the objective. */
export interface SiteResult {
  site: Site;
  own: Coefficients;
  /** The baseline's, where the objective is relative to it. */
  reference: Coefficients | null;
  /** Its drag, or the share that it is of the baseline's. */
  burden: number;
}

export function siteResults({ problem, baseline }: Setting, points: readonly Performance[]): SiteResult[] {
  const counted = termsOf(problem).map(({ point }) => point);
  const isRelative = scalesWithBaseline(problem) && counted.every((point) => referenceAt(baseline, point));
  return sitesOf(problem)
    .filter(({ point }) => counted.length === 0 || counted.includes(point))
    .map((site) => {
      const [sample, whole] = [
        sampleAt(problem, site),
        isRelative ? referenceAt(baseline, site.point) : null,
      ];
      const [own, reference] = [samplesIn(points[site.point])[sample], whole && samplesIn(whole)[sample]];
      return { site, own, reference, burden: own.cd / (reference?.cd ?? 1) };
    });
}

/** Where a design gains least on the baseline, or else has the most drag. */
export function weakestSite(setting: Setting, points: readonly Performance[]): Site | null {
  return maxBy(siteResults(setting, points), ({ burden }) => burden)?.site ?? null;
}
