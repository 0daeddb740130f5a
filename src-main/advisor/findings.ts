import { extent } from 'd3-array';
import { groupBy, maxBy, sortBy, uniq, uniqBy } from 'es-toolkit';
import { bestFirst, bestOf } from '../../src-shared/campaign/best.ts';
import type { AxisEffect, Survey } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import {
  formatAxisValue,
  formatCount,
  formatList,
  formatNumber,
  formatObjective,
  formatPercent,
  withUnit,
} from '../../src-shared/format.ts';
import { allMargins } from '../../src-shared/problem/assess.ts';
import type { Axis, Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { allows, axisNamed, type Bounds } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { designerValues } from './vocabulary.ts';

/** At most this many axes are named in one sentence. */
const MAX_NAMED = 3;
/** An axis with a smaller share of the variation is not said to matter. */
const NOTABLE_IMPORTANCE = 0.1;
/** An axis is said to matter most when it outweighs the next by this factor. */
const CLEAR_LEAD = 1.25;
const FEWEST_FOR_TRENDS = 4;
/** Shares of an axis's span. */
const SAME_VALUE = 0.03;
const NOTABLE_GAP = 0.2;
/** A limit binds when the value lies within this share of it. */
const BINDING_SHARE = 0.03;
/** Finding the gaps measures every shape, and this many designs leave few worth telling. */
const MAX_SCANNED = 200;

/** One paragraph of the built-in hypothesis, with the observations that it names. */
export interface Finding {
  text: string;
  cites: Observation[];
}

interface Situation {
  known: Knowledge;
  survey: Survey;
  space: DesignSpace;
  symbol: string;
  best: Observation | null;
}

export function findings(known: Knowledge, survey: Survey): Finding[] {
  const situation: Situation = {
    known,
    survey,
    space: designSpace(known.problem),
    symbol: describeObjective(known.problem).symbol,
    best: bestOf(known),
  };
  return [standing, trends, gaps, obstacles, nextStep]
    .map((find) => find(situation))
    .filter(({ text }) => text !== '');
}

export function finding(
  sentences: (string | false | null | undefined)[],
  cites: Observation[] = [],
): Finding {
  return { text: sentences.filter(Boolean).join(' '), cites };
}

function standing({ known, space, symbol, best, survey }: Situation): Finding {
  const count = known.observations.length;
  if (count === 0) return finding(['No design has been solved yet.']);
  if (!best) return finding([`No design has a confirmed result within every limit yet (${count} tried).`]);
  const result = ({ index, outcome }: Observation): string =>
    `#${index + 1}, with ${symbol} ${formatObjective(outcome.objective)}`;
  const runnerUp = bestFirst(known.problem, known.observations).find((other) => other.index !== best.index);
  return finding(
    [
      `The best of ${formatCount(count, 'design')} so far is ${result(best)}: ${describeDesign(space, survey, best.design)}.`,
      runnerUp && `Next comes ${result(runnerUp)}.`,
    ],
    runnerUp ? [best, runnerUp] : [best],
  );
}

function trends({ known, survey, space, best }: Situation): Finding {
  const results = known.observations.filter(({ outcome }) => outcome.objective !== null).length;
  if (results < FEWEST_FOR_TRENDS && !survey.usesPrior)
    return finding(['There are too few results to show a trend.']);
  const notable = survey.effects
    .filter(({ importance }) => importance >= NOTABLE_IMPORTANCE)
    .slice(0, MAX_NAMED);
  if (notable.length === 0) return finding([]);
  const values = best && designerValues(space, best.design);
  const advice = ({ axis: name, importance, peak }: AxisEffect): string | false => {
    const axis = axisNamed(space, name);
    const near = (value: number): boolean => Math.abs(peak - value) <= SAME_VALUE * (axis.max - axis.min);
    const subject = `${axis.label} (${formatPercent(importance)} of the effect)`;
    const edge = near(axis.min) || near(axis.max) ? ', the end of its range' : '';
    if (!values) return `${subject} looks best near ${formatAxisValue(axis, peak)}${edge}.`;
    const current = values[name];
    // The effect is a slice through the best design; the region also sees what pays off jointly.
    const staysInRegion = !Object.hasOwn(survey.region, name) || allows(survey.region[name], current);
    if (near(current))
      return staysInRegion && `${subject} shows no gain away from ${formatAxisValue(axis, current)}${edge}.`;
    return `${subject} should go ${peak > current ? 'up' : 'down'} from ${formatAxisValue(axis, current)} towards ${formatAxisValue(axis, peak)}${edge}.`;
  };
  const source = survey.usesPrior ? 'the results and the learned prior' : 'the results';
  const [first, second] = survey.effects;
  const leads = first.importance >= CLEAR_LEAD * (second?.importance ?? 0);
  const verdict = leads
    ? `${nameOf(axisNamed(space, first.axis))} matters most`
    : 'no one parameter dominates';
  return finding([`Judging by ${source}, ${verdict}.`, ...notable.map(advice)]);
}

function gaps({ known: { observations }, space }: Situation): Finding {
  if (observations.length > MAX_SCANNED) return finding([]);
  const tried = observations.map(({ design }) => designerValues(space, design));
  const untested = space.designerAxes.flatMap((axis) => {
    const [lowest, highest] = extent(tried, (values) => values[axis.name]);
    if (lowest === undefined) return [];
    const span = axis.max - axis.min;
    return [
      { share: (lowest - axis.min) / span, text: `${nameOf(axis)} below ${formatAxisValue(axis, lowest)}` },
      { share: (axis.max - highest) / span, text: `${nameOf(axis)} above ${formatAxisValue(axis, highest)}` },
    ].filter(({ share }) => share >= NOTABLE_GAP);
  });
  const widest = sortBy(untested, [({ share }) => -share]).slice(0, MAX_NAMED);
  return finding([widest.length > 0 && `Still untested: ${formatList(widest.map(({ text }) => text))}.`]);
}

function obstacles({ known, space, best }: Situation): Finding {
  const near = (best ? allMargins(space, best.design, best.outcome) : []).filter(
    ({ value, bound }) => Math.abs(value - bound) <= BINDING_SHARE * Math.abs(bound),
  );
  // Both sides of an exact limit are near.
  const binding = uniqBy(near, ({ label }) => label)
    .slice(0, MAX_NAMED)
    .map(
      ({ label, value, bound, unit }) =>
        `${label} (${withUnit(formatNumber(value), unit)} against ${formatNumber(bound)})`,
    );
  const { text, cites } = setbacks(known);
  return finding(
    [binding.length > 0 && `The best design sits at a limit: ${formatList(binding)}.`, text],
    cites,
  );
}

/** The limit that ruled most designs out, and the designs that gave no result. */
export function setbacks({ observations }: Knowledge): Finding {
  const breaches = observations.flatMap((observation) =>
    observation.outcome.status === 'infeasible'
      ? observation.outcome.margins
          .filter(({ slack }) => slack < 0)
          .map(({ label }) => ({ label, observation }))
      : [],
  );
  const commonest =
    maxBy(Object.values(groupBy(breaches, ({ label }) => label)), ({ length }) => length) ?? [];
  const lastBreach = commonest.at(-1);
  const unsolved = observations.filter(({ outcome }) => outcome.objective === null);
  const lastUnsolved = unsolved.at(-1);
  const tally = (count: number, { index }: Observation): string =>
    count === 1 ? `design #${index + 1}` : `${count} designs, most recently #${index + 1}`;
  return finding(
    [
      lastBreach &&
        `The limit on ${lastBreach.label} ruled out ${tally(commonest.length, lastBreach.observation)}.`,
      lastUnsolved && `There is no trustworthy result for ${tally(unsolved.length, lastUnsolved)}.`,
    ],
    [lastBreach?.observation, lastUnsolved].filter((observation) => observation !== undefined),
  );
}

function nextStep({ survey, space, symbol }: Situation): Finding {
  const { region, mostPromising } = survey;
  const bounds = Object.entries(region).flatMap(([name, each]) => {
    const axis = axisNamed(space, name);
    return each.only || each.min > axis.min || each.max < axis.max ? boundsInSentence(axis, each) : [];
  });
  return finding([
    bounds.length > 0 ? `Look next at ${formatList(bounds)}.` : 'No part of the space can be ruled out yet.',
    mostPromising &&
      `The most promising untried design is ${describeDesign(space, survey, mostPromising.design)}, predicted at ${symbol} ${formatObjective(mostPromising.surrogate.mean)} ± ${formatNumber(mostPromising.surrogate.sd, 2)}.`,
  ]);
}

/** By name where that says it all, and otherwise by the features that matter most. */
function describeDesign(space: DesignSpace, { effects }: Survey, design: Design): string {
  if (space.designerAxes.every(({ kind }) => kind === 'variable')) return space.label(design);
  const values = space.measure(design);
  const axes = effects.length > 0 ? effects.map(({ axis }) => axisNamed(space, axis)) : space.designerAxes;
  const features = axes
    .slice(0, MAX_NAMED)
    .map((axis) => `${nameOf(axis)} ${formatAxisValue(axis, values[axis.name])}`);
  return `a section with ${formatList(features)}`;
}

function boundsInSentence(axis: Axis, { min, max, only }: Bounds): string {
  const bare = (value: number): string => formatAxisValue({ ...axis, unit: '' }, value);
  const values = only?.map(bare).join(' or ') ?? uniq([bare(min), bare(max)]).join(' to ');
  return `${nameOf(axis)} ${withUnit(values, axis.unit)}`;
}

/** The label as it reads inside a sentence. Symbols such as CL keep their capitals. */
function nameOf({ label }: Axis): string {
  return label.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
}
