import { mean } from 'd3-array';
import type { JSX } from 'react';
import type { Point } from '../../../src-shared/airfoil/section.ts';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import { type Figure, GAP, spanOf } from '../../../src-shared/figure/figure.ts';
import { resultMarks } from '../../../src-shared/figure/results.ts';
import { formatNumber, formatPercent } from '../../../src-shared/format.ts';
import { Plot } from '../../chart/Plot.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

const FORECASTERS = {
  surrogate: {
    title: 'Surrogate',
    none: 'Once a shortlisted design has a result, it is set against what the surrogate expected of it.',
  },
  advisor: {
    title: 'Advisor',
    none: "Claude's predictions are set against the results here. None has been judged yet, and the built-in advisor makes none.",
  },
};
/** More error bars than this would hide the marks. */
const MOST_BARS = 200;

/** What was expected of each design when it was chosen, against what it gave. */
export function Forecasts({ by }: { by: keyof typeof FORECASTERS }): JSX.Element {
  const { observations, best } = useCampaign(({ shown }) => shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const symbol = useObjectiveSymbol();
  const judged = observations.filter(({ forecast, outcome }) => forecast?.[by] && outcome.objective !== null);
  const pairOf = ({ forecast, outcome }: (typeof judged)[number]): Estimate & { result: number } => ({
    ...(forecast?.[by] as Estimate),
    result: outcome.objective as number,
  });
  const pairs = judged.map(pairOf);
  const title = `${FORECASTERS[by].title} against results`;
  if (pairs.length === 0) {
    return (
      <Panel title={title}>
        <Placeholder>{FORECASTERS[by].none}</Placeholder>
      </Panel>
    );
  }
  const error = formatNumber(
    mean(pairs, (pair) => Math.abs(pair.mean - pair.result)),
    2,
  );
  const covered = formatPercent(
    mean(pairs, (pair) => Number(Math.abs(pair.mean - pair.result) <= 2 * pair.sd)),
  );
  const record = `mean error ${error}; ${covered} within 2 σ`;
  const span = spanOf(pairs.flatMap((pair) => [pair.mean, pair.result]));
  const bars = (pairs.length <= MOST_BARS ? pairs : []).flatMap(({ result, mean, sd }): Point[] => [
    [result, mean - sd],
    [result, mean + sd],
    GAP,
  ]);
  const figure: Figure = {
    label: `Predicted against evaluated ${symbol}: ${record}`,
    x: { title: `Evaluated ${symbol}`, span },
    y: { title: `Predicted ${symbol}${bars.length > 0 ? ' ± σ' : ''}`, span },
    series: [
      { color: 'neutral', width: 1, opacity: 0.6, points: span.map((end) => [end, end]) },
      { color: 'predicted', width: 1, opacity: 0.6, points: bars },
      ...resultMarks({ observations: judged, best }, selected, (each) => [
        pairOf(each).result,
        pairOf(each).mean,
      ]),
    ],
  };
  return (
    <Panel title={title} note={record} flush>
      <Plot figure={figure} onPick={select} />
    </Panel>
  );
}
