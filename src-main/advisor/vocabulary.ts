import { domainContext } from '../../src-shared/campaign/context.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import { formatNumber } from '../../src-shared/format.ts';
import type { Axis, Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { levelCount, levelsOf } from '../../src-shared/problem/grid.ts';
import { describeObjective, direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { paragraphs, tagged } from './question.ts';

/** A stepped axis with more values than this is given, and bounded, as a range. */
const MAX_LISTED_LEVELS = 25;
/** A feature's span is an estimate that real shapes can pass, so the model may too, by this share of it. */
const FEATURE_OVERSHOOT = 0.25;

/** A designer's axis as the model knows it. */
export interface Parameter {
  name: string;
  axis: Axis;
  /** Every value, when there are few enough to list. */
  choices: number[] | null;
}

/** The names under which the model meets a problem. Prompts take no name from anywhere else. */
export interface Vocabulary {
  informed: boolean;
  space: DesignSpace;
  parameters: Parameter[];
  objective: string;
  /** The fixed prefix of every call. */
  system: string;
}

export function vocabularyOf(problem: Problem, method: Method): Vocabulary {
  const { informed } = method;
  const space = designSpace(problem);
  const parameters = space.designerAxes.map((axis, place) => ({
    name: informed ? axis.name : `X${place + 1}`,
    axis,
    choices: axis.step && levelCount(axis) <= MAX_LISTED_LEVELS ? levelsOf(axis) : null,
  }));
  const objective = informed ? describeObjective(problem).symbol : 'Y';
  const system = paragraphs(
    'You advise an expert who runs a Bayesian optimization. Evaluations are costly and few, so each should count. Rest every claim on the data given, and quote figures exactly.',
    informed && (method.context ?? domainContext(problem)),
    informed && method.notes && `The expert's own notes:\n${tagged('expert_notes', method.notes)}`,
    `The goal is to ${direction(problem) > 0 ? 'maximize' : 'minimize'} ${objective}. A design is given by these parameters:`,
    tagged('parameters', parameters.map((each) => `${each.name}: ${describeRange(each)}`).join('\n')),
  );
  return { informed, space, parameters, objective, system };
}

export function describeRange({ axis, choices }: Parameter): string {
  if (choices) return `one of ${choices.join(', ')}`;
  const range = `${showValue(axis, axis.min)} to ${showValue(axis, axis.max)}`;
  return axis.step ? `${range} in steps of ${axis.step}` : range;
}

export function showValue(axis: Axis, value: number): string {
  return axis.step ? String(value) : formatNumber(value);
}

/** Whether a value from the model lies in range, allowing for the rounding of the range that it was shown. */
export function inRange({ kind, min, max }: Axis, value: number): boolean {
  const overshoot = kind === 'feature' ? FEATURE_OVERSHOOT * (max - min) : 0;
  const lowest = Math.min(min - overshoot, Number(formatNumber(min)));
  return value >= lowest && value <= Math.max(max + overshoot, Number(formatNumber(max)));
}

/** A design's values on the designer's axes. A shape is measured only if one of them is a feature. */
export function designerValues(space: DesignSpace, design: Design): Record<string, number> {
  return space.designerAxes.some(({ kind }) => kind === 'feature') ? space.measure(design) : design;
}

export function designCells({ space, parameters }: Vocabulary, design: Design): string[] {
  const values = designerValues(space, design);
  return parameters.map(({ axis }) => showValue(axis, values[axis.name]));
}

export function tableRow(cells: (string | number)[]): string {
  return cells.join('|');
}

/** Designs under the ids 1, 2, ... */
export function designTable(vocabulary: Vocabulary, designs: Design[]): string {
  return [
    ['id', ...vocabulary.parameters.map(({ name }) => name)],
    ...designs.map((design, place) => [place + 1, ...designCells(vocabulary, design)]),
  ]
    .map(tableRow)
    .join('\n');
}
