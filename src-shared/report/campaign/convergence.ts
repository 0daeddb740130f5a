import { quantile } from 'd3-array';
import type { Point } from '../../airfoil/section.ts';
import { bestSoFar } from '../../campaign/best.ts';
import type { Observation } from '../../campaign/observation.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { formatCount } from '../../format.ts';
import { describeObjective, direction } from '../../problem/objective.ts';
import { legend, WIDTHS } from '../charts/frame.ts';
import { lineChart, type Series } from '../charts/lines.ts';
import { type Content, figure, note } from '../markup.ts';
import { PENS } from '../style.ts';

/** In interquartile ranges (Tukey's far fence). One stalled design would otherwise flatten all the rest. */
const FAR_OUT = 3;

export function convergenceFigure(state: CampaignState): Content {
  const { problem, observations } = state;
  const records = new Set(bestSoFar(state));
  const solved = observations.flatMap((each) =>
    each.outcome.objective === null ? [] : [{ each, merit: direction(problem) * each.outcome.objective }],
  );
  if (solved.length === 0) return note('No design has a result yet.');
  const [lower = 0, upper = 0] = [0.25, 0.75].map((share) => quantile(solved, share, ({ merit }) => merit));
  const drawn = solved.filter(
    ({ each, merit }) => records.has(each) || merit >= lower - FAR_OUT * (upper - lower),
  );
  const placed = (chosen: (observation: Observation) => boolean): Point[] =>
    drawn
      .filter(({ each }) => chosen(each))
      .map(({ each, merit }) => [each.index + 1, direction(problem) * merit]);
  const kindOf = ({ outcome, chosenBy }: Observation): string => {
    if (outcome.status !== 'feasible') return 'Breaks a limit';
    return chosenBy === 'expert' ? 'Chosen by the expert' : 'Solved';
  };
  const pens = { Solved: PENS.accent, 'Chosen by the expert': PENS.expert, 'Breaks a limit': PENS.baseline };
  const last = (observations.at(-1)?.index ?? 0) + 1;
  const steps = placed((each) => records.has(each));
  const tail = steps.slice(-1).map(([, best]): Point => [last, best]);
  const series: Series[] = [
    ...Object.entries(pens).map(([name, pen]) => ({
      name,
      pen,
      asDots: true,
      points: placed((each) => kindOf(each) === name),
    })),
    { name: 'Best so far', pen: PENS.best, asSteps: true, points: [...steps, ...tail] },
  ].filter(({ points }) => points.length > 0);
  const leftOut = [
    [observations.length - solved.length, 'that failed or could not be confirmed'] as const,
    [solved.length - drawn.length, 'far worse than the rest'] as const,
  ].flatMap(([count, why]) => (count > 0 ? `${formatCount(count, 'design')} ${why}` : []));
  return figure(
    'The designs, in order',
    leftOut.length > 0 && `Not drawn: ${leftOut.join(', and ')}.`,
    legend(series),
    lineChart(series, {
      x: { title: 'Design', whole: true, span: [0, last + 1] },
      y: { title: describeObjective(problem).symbol },
      width: WIDTHS.whole,
    }),
  );
}
