import { groups, sum } from 'd3-array';
import { figureSvg } from '../../figure/svg.ts';
import { formatCount, formatList, formatObjective, NO_VALUE } from '../../format.ts';
import { describeObjective } from '../../problem/objective.ts';
import type { ArmResults, StudyResults } from '../../study/results.ts';
import type { Draw } from '../chart-row.ts';
import { reportDocument } from '../document.ts';
import { type Content, facts, html, type Markup, section } from '../markup.ts';
import { problemContent } from '../problem.ts';
import {
  bestSectionContent,
  convergenceContent,
  drawnArms,
  landscapeContent,
  startsContent,
  stepsContent,
} from './figures.ts';
import { comparisonTable, provenanceTable, reliabilityTable, scoreTable, usageTable } from './tables.ts';

export function describeScore({ problem, range, poolName }: StudyResults): string {
  if (!range) return 'No feasible design is known yet, so every S* is 0.';
  const source = poolName
    ? `in ${poolName}`
    : 'that this study solved, so scores compare within this study alone';
  return `S* is the best ${describeObjective(problem).symbol} of a run, on a scale from 0 at ${formatObjective(range.worst)} to 100 at ${formatObjective(range.best)}: the worst and the best feasible designs ${source}.`;
}

const runs = (count: number): string => formatCount(count, 'run');

/** Arms that failed for one cause share a sentence. */
function modelFailures(arms: ArmResults[]): string[] {
  const failing = arms.filter(({ failed }) => failed > 0);
  return groups(failing, ({ latestFault }) => latestFault).map(
    ([cause, alike]) =>
      `${alike.map(({ name }) => name).join('; ')}: the model failed in ${runs(sum(alike, ({ failed }) => failed))}, which no score includes. The latest cause: ${cause}`,
  );
}

function scoreCaveats({ name, ranBy, recovered, withoutFeasible }: ArmResults): string[] {
  const kinds = ranBy.map(({ by, runs: count }) => `${runs(count)} ${by}`);
  return [
    kinds.length > 1 && `Its scores mix unlike runs: ${kinds.join('; ')}.`,
    recovered > 0 && `${runs(recovered)} finished only on a later try, after the model had failed.`,
    withoutFeasible > 0 && `${runs(withoutFeasible)} found no feasible design, which scores 0.`,
  ].flatMap((caveat) => (caveat ? `${name}: ${caveat}` : []));
}

/** What a reader must know before trusting an arm's scores. */
export function caveatsOf(arm: ArmResults): string[] {
  return [...modelFailures([arm]), ...scoreCaveats(arm)];
}

function experimentContent(draw: Draw, results: StudyResults, arms: ArmResults[]): Content {
  const drawn = drawnArms(arms);
  return [
    [...modelFailures(arms), ...arms.flatMap(scoreCaveats)].map(
      (caveat) => html`<p class="warning">${caveat}</p>`,
    ),
    scoreTable(results, arms),
    drawn.length > 0 && [
      convergenceContent(draw, drawn),
      reliabilityTable(arms),
      startsContent(draw, results, drawn),
      stepsContent(draw, drawn),
    ],
  ];
}

/** A study's tables and figures, for its report and for its screen. */
export function studyContent(draw: Draw, results: StudyResults): Markup {
  const experiments = groups(results.arms, ({ experiment }) => experiment);
  const score = html`<p>${describeScore(results)}</p>`;
  return html`${[
    experiments.map(([name, arms]) =>
      section(experiments.length > 1 ? name : 'Results', score, experimentContent(draw, results, arms)),
    ),
    results.comparisons.length > 0 && section('Comparisons', comparisonTable(results)),
    section('Cost', usageTable(results)),
    section(
      'Problem',
      problemContent(results.problem),
      bestSectionContent(draw, results),
      landscapeContent(draw, results),
    ),
    section(
      'How these results were made',
      provenanceTable(results),
      facts({
        Foilwright: formatList(results.versions) || NO_VALUE,
        'Learned prior': formatList(results.priorVersions) || 'not used',
      }),
    ),
  ]}`;
}

export function studyReport(results: StudyResults): string {
  return reportDocument(
    results.name,
    results.description || 'Study report',
    studyContent(figureSvg, results),
  );
}
