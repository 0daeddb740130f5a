import { hashKey } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { bestOrNearest, rankName } from '../../../src-shared/campaign/nearest.ts';
import { conditionsOf, evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { type AnchoredPolar, solvedCurve } from '../../../src-shared/figure/polar.ts';
import type { Styled } from '../../../src-shared/figure/section.ts';
import { type WorkingCurve, workingPolarFigure } from '../../../src-shared/figure/working-polar.ts';
import { describeFlow } from '../../../src-shared/problem/describe-point.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import type { Challenger } from './challenger.ts';

/** No curve is asked for a step that replay only passes. */
const SETTLE_MILLISECONDS = 50;

function usePredicted(
  point: number,
  target?: Subject | Design,
  anchor: Subject | null = null,
): AnchoredPolar | null {
  const param = useParam();
  const shown = useCampaign((campaign) => campaign.shown);
  const results = anchor === null ? null : evaluationOf(shown, anchor)?.points;
  const queryKey = ['anchored polar', param, point, target, anchor, results, shown.problem.points];
  const key = hashKey(queryKey);
  async function queryFn(): Promise<{ key: string; polar: AnchoredPolar }> {
    const json = { seq: shown.seq, point, target: target ?? 'baseline', anchor };
    return { key, polar: await unwrap(campaignApi['anchored-polar'].$post({ param, json })) };
  }
  const { data } = usePacedQuery({ queryKey, queryFn, enabled: target !== undefined }, SETTLE_MILLISECONDS);
  return data?.key === key ? data.polar : null;
}

/** A section's results, and the polar that the prior draws through them. */
function useSolved(point: number, subject: Subject | undefined, style: Styled): WorkingCurve[] {
  const shown = useCampaign((campaign) => campaign.shown);
  const predicted = usePredicted(point, subject, subject);
  if (subject === undefined) return [];
  const { marks } = solvedCurve(shown, subject, point);
  return marks.length > 0 ? [{ ...style, marks, points: predicted?.points ?? [], isSolved: true }] : [];
}

interface DragPolarProps {
  point: number;
  challenger: Challenger | null;
}

/** The best, the baseline and the challenger over the lifts that the brief asks for in one flow. */
export function DragPolar({ point, challenger }: DragPolarProps): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const best = bestOrNearest(shown)?.index;
  const baseline = shown.baseline ? 'baseline' : undefined;
  const anchor = best ?? baseline ?? null;
  const unsolved = challenger?.index === null ? challenger : undefined;
  const predicted = usePredicted(point, unsolved?.design, anchor);
  const curves = [
    ...useSolved(point, best, { name: rankName(shown), color: 'best' }),
    ...useSolved(point, challenger?.index ?? undefined, { name: challenger?.name ?? '', color: 'latest' }),
    ...useSolved(point, baseline, { name: 'Baseline', color: 'baseline' }),
  ];
  const hasResults = curves.length > 0;
  if (unsolved && predicted) curves.push({ ...unsolved, ...predicted, isSolved: false });
  const flow = anchor !== null && describeFlow(conditionsOf(shown, anchor)[point]);
  return (
    <Panel title="Drag polar" note={flow} flush>
      {hasResults ? (
        <Chart figure={workingPolarFigure(curves)} />
      ) : (
        <Placeholder>The polar appears with the first result at this point.</Placeholder>
      )}
    </Panel>
  );
}
