import { mean } from 'd3-array';
import type { JSX } from 'react';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import { formatNumber, formatPercent } from '../../../src-shared/format.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Marks, observationMarks, pickedAt } from '../../chart/Marks.tsx';
import { paddedSpan } from '../../chart/padded-span.ts';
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
  const marks = observationMarks(judged, { best, selected }, (each) => ({
    x: pairOf(each).result,
    y: pairOf(each).mean,
  }));
  const domain = paddedSpan(pairs.flatMap((pair) => [pair.mean, pair.result]));
  const error = formatNumber(
    mean(pairs, (pair) => Math.abs(pair.mean - pair.result)),
    2,
  );
  const covered = formatPercent(
    mean(pairs, (pair) => Number(Math.abs(pair.mean - pair.result) <= 2 * pair.sd)),
  );
  const record = `mean error ${error}; ${covered} within 2 σ`;
  return (
    <Panel title={title} note={record} flush>
      <Chart
        label={`Predicted against evaluated ${symbol}: ${record}`}
        x={{ title: `Evaluated ${symbol}`, domain }}
        y={{ title: `Predicted ${symbol}${pairs.length <= MOST_BARS ? ' ± σ' : ''}`, domain }}
        onPick={(place, frame) => select(pickedAt(marks, place, frame))}
      >
        {(frame) => {
          const y = frame.y.copy().clamp(true);
          const bars = pairs.map(
            (pair) => `M${frame.x(pair.result)} ${y(pair.mean - pair.sd)}V${y(pair.mean + pair.sd)}`,
          );
          return (
            <>
              <line y1={frame.height} x2={frame.width} stroke="var(--fw-neutral)" strokeOpacity={0.6} />
              {pairs.length <= MOST_BARS && (
                <path d={bars.join('')} stroke="var(--fw-predicted)" strokeOpacity={0.6} />
              )}
              <Marks marks={marks} frame={frame} />
            </>
          );
        }}
      </Chart>
    </Panel>
  );
}
