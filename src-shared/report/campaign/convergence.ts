import { quantile } from 'd3-array';
import type { Point } from '../../airfoil/section.ts';
import { bestSoFar } from '../../campaign/best.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { convergenceFigure } from '../../figure/results.ts';
import { figureSvg } from '../../figure/svg.ts';
import { formatCount } from '../../format.ts';
import { direction } from '../../problem/objective.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, figure, note } from '../markup.ts';

/** In interquartile ranges (Tukey's far fence). A file cannot be zoomed, and one stalled design would flatten the rest. */
const FAR_OUT = 3;

export function convergenceContent(state: CampaignState): Content {
  const records = new Set(bestSoFar(state));
  const merits = state.observations.map(
    ({ outcome }) => direction(state.problem) * (outcome.objective ?? Number.NaN),
  );
  const [lower, upper = 0] = [0.25, 0.75].map((share) => quantile(merits, share));
  if (lower === undefined) return note('No design has a result yet.');
  const isFarOut = (place: number): boolean => merits[place] < lower - FAR_OUT * (upper - lower);
  const observations = state.observations.filter((each, place) => records.has(each) || !isFarOut(place));
  const leftOut = merits.length - observations.length;
  const chart = convergenceFigure(
    { ...state, observations },
    (state.observations.at(-1)?.index ?? 0) + 1,
    null,
  );
  const points = observations.flatMap(({ index, outcome: { objective }, chosenBy }): Point[] =>
    chosenBy === 'expert' && objective !== null ? [[index + 1, objective]] : [],
  );
  if (points.length > 0)
    chart.series.push({ name: 'chosen by the expert', mark: 'halo', color: 'region', points });
  return figure(
    'The designs, in order',
    `The line is the best so far.${leftOut > 0 ? ` Not drawn: ${formatCount(leftOut, 'design')} far worse than the rest.` : ''}`,
    chartRow(figureSvg, [chart], { height: 260 }),
  );
}
