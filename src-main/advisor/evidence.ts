import { extent } from 'd3-array';
import { countBy, difference, truncate } from 'es-toolkit/compat';
import { bestOf } from '../../src-shared/campaign/best.ts';
import {
  breaksNoKnownLimit,
  type Knowledge,
  type Observation,
  type Outcome,
} from '../../src-shared/campaign/observation.ts';
import { ownWords } from '../../src-shared/campaign/rounds.ts';
import { isTrusted, type PointResult } from '../../src-shared/flow.ts';
import { formatNumber } from '../../src-shared/format.ts';
import type { Margin } from '../../src-shared/problem/design.ts';
import { outputsAsked } from '../../src-shared/problem/needs.ts';
import { pointBounds } from '../../src-shared/problem/point-bounds.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { paragraphs, tagged } from './question.ts';
import { describeRegion } from './region.ts';
import { designCells, tableRow, type Vocabulary } from './vocabulary.ts';

const MAX_CAUSE_LENGTH = 80;
/** A narrow breach needs more digits to show. */
const BREACH_DIGITS = [4, 6, 8, 12];

/** The `shown` observations as a table, in the order given, and what the table leaves out. */
export function describeObservations(vocabulary: Vocabulary, known: Knowledge, shown: Observation[]): string {
  if (shown.length === 0) return 'No design has been evaluated yet.';
  const { informed, objective, parameters } = vocabulary;
  const columns = informed ? coefficientColumns(known.problem) : [];
  const header = ['#', ...parameters.map(({ name }) => name), objective, 'status'];
  const rows = shown.map(({ index, design, outcome, evaluation }) => [
    index + 1,
    ...designCells(vocabulary, design),
    outcome.objective === null ? '-' : formatNumber(outcome.objective),
    informed ? describeStatus(outcome) : disguiseStatus(outcome, known),
    ...columns.map(({ cell }) => cell(evaluation.points)),
  ]);
  const { baseline } = known;
  const best = bestOf(known);
  return paragraphs(
    'The designs evaluated so far. Only those marked ok count as results.',
    tagged(
      'observations',
      [[...header, ...columns.map(({ name }) => name)], ...rows].map(tableRow).join('\n'),
    ),
    describeOmitted(difference(known.observations, shown), objective),
    informed &&
      baseline &&
      `The baseline gives ${columns.map(({ name, cell }) => `${name} = ${cell(baseline)}`).join(', ')}.`,
    best?.outcome.status === 'feasible'
      ? `The best so far is #${best.index + 1}, with ${objective} = ${formatNumber(best.outcome.objective)}.`
      : 'No design counts as a result yet.',
  );
}

interface Column {
  name: string;
  cell(points: PointResult[]): string;
}

/** For each operating point, what the solver found rather than what it was given. */
function coefficientColumns(problem: Problem): Column[] {
  const { points } = problem;
  return points.flatMap((_, place) =>
    outputsAsked(problem, place).map((quantity) => ({
      name: points.length > 1 ? `${quantity} at point ${place + 1}` : quantity,
      cell: (results: PointResult[]): string => {
        const result = results[place];
        return result && isTrusted(result) ? formatNumber(result[quantity]) : '-';
      },
    })),
  );
}

export function describeStatus(outcome: Outcome): string {
  if (outcome.status === 'feasible') return 'ok';
  if (outcome.objective === null)
    return `${outcome.status}: ${truncate(outcome.cause.replace(/[\s|<>]+/g, ' '), { length: MAX_CAUSE_LENGTH })}`;
  if (breaksNoKnownLimit(outcome)) return 'its stall was skipped, to save time';
  const broken = outcome.margins.filter(({ slack }) => slack < 0).map(describeBreach);
  return `infeasible: ${broken.join(', ') || 'outside the limits on its shape'}`;
}

function describeBreach({ label, value, side, bound }: Margin): string {
  const digits = BREACH_DIGITS.find((each) => formatNumber(value, each) !== formatNumber(bound, each));
  return `${label} ${formatNumber(value, digits)} ${side === 'min' ? 'below' : 'above'} ${formatNumber(bound, digits)}`;
}

/** With no word of the domain. Limits are numbered by the problem, as an unchecked design has fewer margins. */
function disguiseStatus(outcome: Outcome, { problem, baseline }: Knowledge): string {
  if (outcome.status === 'feasible') return 'ok';
  if (outcome.objective === null) return 'failed';
  if (breaksNoKnownLimit(outcome)) return 'not checked against every limit';
  const broken = pointBounds(problem, baseline).flatMap(({ bound }, place) =>
    outcome.margins.some(
      ({ label, side, slack }) => slack < 0 && label === bound.label && side === bound.side,
    )
      ? `breaks limit C${place + 1}`
      : [],
  );
  return `infeasible: ${broken.join(', ') || 'outside the bounds'}`;
}

function describeOmitted(omitted: Observation[], objective: string): string | null {
  if (omitted.length === 0) return null;
  const { feasible = 0, infeasible = 0, unchecked = 0 } = countBy(omitted, ({ outcome }) => outcome.status);
  const [lowest, highest] = extent(omitted, ({ outcome }) =>
    outcome.status === 'feasible' ? outcome.objective : undefined,
  );
  const range =
    lowest === undefined ? '' : ` (${objective} from ${formatNumber(lowest)} to ${formatNumber(highest)})`;
  const failed = omitted.length - feasible - infeasible - unchecked;
  const trailing = unchecked > 0 ? `${unchecked} not checked against every limit, ` : '';
  return `The table holds the best designs, the latest, and a spread of the others. It leaves out ${omitted.length}: ${feasible} ok${range}, ${trailing}${infeasible} infeasible and ${failed} failed.`;
}

/** The hypothesis and region in force, with the expert's words intact and marked as theirs. */
export function describeBelief(
  vocabulary: Vocabulary,
  known: Knowledge,
  belief = known.previousBelief,
): string {
  if (!belief) return '';
  const { hypothesis } = belief;
  const region = describeRegion(vocabulary, belief.region);
  const words = ownWords(known, belief);
  // The built-in advisor's prose names the domain, which the ablation hides.
  const shown = hypothesis.trim() !== words.trim() && (vocabulary.informed || belief.advisor !== 'builtin');
  return paragraphs(
    shown && `The working hypothesis:\n${tagged('hypothesis', hypothesis)}`,
    words &&
      `The expert wrote or edited the working hypothesis. These are the expert's own words:\n${tagged('expert_hypothesis', words)}`,
    belief.expertRegion
      ? `The expert set the region of interest:\n${tagged('expert_region', region)}`
      : `The region of interest:\n${tagged('region', region)}`,
  );
}
