import { upperFirst } from 'es-toolkit';
import { falsehoodAt } from '../../src-shared/campaign/gate.ts';
import type { Measurement } from '../../src-shared/campaign/measurement.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { conditionsOf, designOf, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { UserError } from '../../src-shared/errors.ts';
import { isSolved, isTrusted } from '../../src-shared/flow.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { lackIn, outputsAsked } from '../../src-shared/problem/needs.ts';
import { needsBaseline } from '../../src-shared/problem/objective.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { possibleRange } from '../../src-shared/problem/possible-range.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { doubtsAbout } from './doubts.ts';

const MAX_DOUBTS_SHOWN = 10;

/** What is worth a second look in results that the expert brings. */
export interface Queries {
  doubts: string[];
  /** Those that could make a design the best by a slip. They keep a result out until it is vouched for. */
  blocking: string[];
}

/** The design as the space would write it, or as it is where it lies beyond the bounds or between the steps. */
export function importedDesign(space: DesignSpace, typed: Design): Design {
  const stranger = Object.keys(typed).find((key) => !space.variables.some(({ name }) => name === key));
  if (stranger !== undefined) throw new UserError(`This problem has no variable "${stranger}".`);
  for (const axis of space.variables) {
    const { min, max } = possibleRange(axis);
    if (!(typed[axis.name] >= min && typed[axis.name] <= max))
      throw new UserError(`The design needs a value from ${min} to ${max} for ${axis.label} (${axis.name}).`);
  }
  return space.holds(typed) ? space.snap(typed) : typed;
}

function queriesOf(state: CampaignState, measurement: Measurement): { text: string; blocks: boolean }[] {
  const { problem } = state;
  const { points, vouched } = measurement;
  const space = designSpace(problem);
  const isNumbered = 'subject' in measurement;
  const design = isNumbered
    ? designOf(state, measurement.subject)
    : importedDesign(space, measurement.design);
  const conditions = design ? space.conditions(design) : conditionsOf(state, 'baseline');
  if (points.length !== conditions.length)
    throw new UserError(`A result needs all ${conditions.length} operating points, not ${points.length}.`);
  if (!design && needsBaseline(problem) && !points.every(isSolved))
    throw new UserError(
      'Designs are judged against the baseline, so the baseline needs a result at every point.',
    );

  return points.flatMap((point, place) => {
    if (!isTrusted(point)) return [];
    const about = (text: string): string => {
      const name = isNumbered
        ? upperFirst(subjectPhrase(measurement.subject))
        : space.label(measurement.design);
      return `${name}${points.length > 1 ? ` at ${pointName(problem, place)}` : ''}: ${text}`;
    };
    const falsehood = falsehoodAt(points, conditions, place) ?? lackIn(problem, place, point);
    if (falsehood) throw new UserError(about(falsehood));
    const surfaces = vouched ? null : design ? space.surfaces(design) : space.baseline?.surfaces;
    // A baseline that seems too poor flatters every design.
    const flattering = design ? 1 : -1;
    return (
      surfaces ? doubtsAbout(point, outputsAsked(problem, place), surfaces, conditions[place]) : []
    ).map(({ text, bias }) => ({
      text: about(text),
      blocks: bias === flattering,
    }));
  });
}

export function shortened(texts: string[]): string[] {
  const more = texts.length - MAX_DOUBTS_SHOWN;
  return more > 0 ? [...texts.slice(0, MAX_DOUBTS_SHOWN), `And ${more} more.`] : texts;
}

/** Checks the design, the flow and the numbers of each. It throws for one that cannot be true. */
export function examine(state: CampaignState, measurements: Measurement[]): Queries {
  const queries = measurements.flatMap((measurement) => queriesOf(state, measurement));
  return {
    doubts: shortened(queries.map(({ text }) => text)),
    blocking: shortened(queries.filter(({ blocks }) => blocks).map(({ text }) => text)),
  };
}
