import type { JSX } from 'react';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import type { RegionEvidence } from '../../../src-shared/campaign/forecast.ts';
import { formatCount, formatPercent } from '../../../src-shared/format.ts';
import type { DesignSpace } from '../../../src-shared/problem/design.ts';
import { type Region, regionTest } from '../../../src-shared/problem/region.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { surrogateVersion, useParam, useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import { Notice } from './Block.tsx';
import { regionFault } from './live-shortlist.tsx';
import classes from './Review.module.css';

/** Lets the request for the shortlist reach the optimizer first. */
const YIELD_MILLISECONDS = 10;

/** An estimate from samples is never shown as a certainty. */
function roughly(fraction: number): string {
  if (fraction < 0.01) return '< 1 %';
  return fraction > 0.99 ? '> 99 %' : formatPercent(fraction);
}

function extentOf({ unseen, share }: RegionEvidence, space: DesignSpace): string {
  if (unseen !== null) return formatCount(unseen, 'unseen design');
  // With CST the share is of a sample near the baseline, as most of the bounds' box is unbuildable.
  if (space.designerAxes.some(({ kind }) => kind === 'feature')) return `${roughly(share)} of near shapes`;
  return share === 1 ? 'The whole space' : `${roughly(share)} of the space`;
}

interface EvidenceProps {
  region: Region;
  binds: boolean;
}

/** The surrogate's check on the region, whoever drew it. */
export function Evidence({ region, binds }: EvidenceProps): JSX.Element {
  const param = useParam();
  const space = useSpace();
  const best = useCampaign(({ live }) => bestOf(live));
  const fault = useCampaign(regionFault);
  const version = useCampaign(({ live }) => surrogateVersion(live));
  const json = { region };
  const queryFn = (): Promise<RegionEvidence> => unwrap(campaignApi.evidence.$post({ param, json }));
  const question = { queryKey: ['evidence', param, version, json], queryFn, enabled: !fault };
  const { data, stale, error } = usePacedQuery(question, YIELD_MILLISECONDS);
  if (fault ?? error) return <Notice>{fault ?? error?.message}</Notice>;
  const promising = data?.mostPromising;
  const outside = [
    best && !regionTest(space, region)(best.design) && `the best design so far (#${best.index + 1})`,
    promising && !promising.inside && `the most promising one (${space.label(promising.design)})`,
  ].filter(Boolean);
  return (
    <>
      <div className={classes.evidence} aria-busy={stale} role="status">
        <span title="Of the designs that the optimizer searches, which gather near a baseline">
          {data ? extentOf(data, space) : 'Checking the region…'}
        </span>
        {data && (
          <span>
            <em>{roughly(data.improvementChance)}</em> chance that it holds a better design
          </span>
        )}
      </div>
      {outside.length > 0 && (
        <Notice>
          This region {binds ? 'shuts' : 'leaves'} out {outside.join(' and ')}.
        </Notice>
      )}
    </>
  );
}
