import type { Evaluation } from '../evaluation.ts';
import type { Problem } from './schema.ts';

export type EvaluatorName = Evaluation['source'];

/** What an evaluator can do and what it is called. Code asks these, and never compares names. */
export interface EvaluatorKind {
  /** The loop cannot ask it. It waits for the expert's numbers, which can be corrected later. */
  byHand: boolean;
  /** It solves nothing, and answers only for the designs in a table. */
  lookedUp: boolean;
  /** Its numbers are XFOIL's and can be had again, so it can confirm a result, and losing one costs nothing. */
  repeatable: boolean;
  /** It solves any section in moments, so it may be asked for more than the budget's designs. */
  cheap: boolean;
  /** It gives whole polars. */
  sweeps: boolean;
  /** It gives a point at each of a band's samples. */
  bands: boolean;
  /** It gives more than α, CL, CD and CM, such as the stall or the least Cp. */
  anyOutput: boolean;
  /** In the form. */
  label: string;
  hint: string;
  /** In prompts. */
  explanation: string;
  /** Where a confirmed result came from: in a report, under a best design, and in a table's cell. */
  provenance: { report: string; best: string; cell: string };
}

const XFOIL_EXPLAINED =
  'Results come from XFOIL, a panel method coupled to an integral boundary layer with e^N transition. It can fail to converge, mostly where the flow separates.';

const UNABLE = {
  byHand: false,
  lookedUp: false,
  repeatable: false,
  cheap: false,
  sweeps: false,
  bands: false,
  anyOutput: false,
};

export const EVALUATORS: Record<EvaluatorName, EvaluatorKind> = {
  xfoil: {
    ...UNABLE,
    repeatable: true,
    cheap: true,
    sweeps: true,
    bands: true,
    anyOutput: true,
    label: 'XFOIL',
    hint: 'Solved on this computer. A new best is confirmed by a second solve.',
    explanation: XFOIL_EXPLAINED,
    provenance: { report: 'XFOIL', best: 'solved by XFOIL and confirmed', cell: 'confirmed' },
  },
  pool: {
    ...UNABLE,
    lookedUp: true,
    repeatable: true,
    label: 'Looked up',
    hint: "Bundled XFOIL results, for the paper's benchmark or a part of it.",
    explanation: XFOIL_EXPLAINED,
    provenance: { report: 'looked up in a pool', best: 'looked up, not solved here', cell: 'looked up' },
  },
  manual: {
    ...UNABLE,
    byHand: true,
    anyOutput: true,
    label: 'Entered by hand',
    hint: 'Foilwright offers each design, and waits for your tunnel or CFD result.',
    explanation: 'Results are measured or computed elsewhere, and entered by the expert.',
    provenance: { report: 'entered by hand', best: 'entered by hand', cell: 'entered' },
  },
  command: {
    ...UNABLE,
    bands: true,
    anyOutput: true,
    label: 'My own program',
    hint: 'It gets each design and its coordinates, and answers in JSON.',
    explanation: "Results come from the expert's own solver.",
    provenance: { report: "the problem's command", best: 'from your program', cell: 'your solver' },
  },
};

/** A problem, or a draft of one. */
type Evaluated<Command> = { evaluator: Extract<Problem['evaluator'], string> | Command };

export function evaluatorName({ evaluator }: Evaluated<object>): EvaluatorName {
  return typeof evaluator === 'object' ? 'command' : evaluator;
}

export function evaluatorOf(problem: Problem): EvaluatorKind {
  return EVALUATORS[evaluatorName(problem)];
}

/** What gave a result. That need not be its problem's evaluator, as results can be imported. */
export function sourceOf({ source }: Pick<Evaluation, 'source'>): EvaluatorKind {
  return EVALUATORS[source];
}

/** The user's program that a problem names. It runs only with their consent. */
export function commandOf<Command extends object>({ evaluator }: Evaluated<Command>): Command | null {
  return typeof evaluator === 'object' ? evaluator : null;
}

/** Equal for two problems whose results can stand for each other. */
export function originOfResults(problem: Problem): string | string[] {
  return commandOf(problem)?.command ?? (evaluatorOf(problem).repeatable ? 'xfoil' : evaluatorName(problem));
}

/** What gave these results, with the solver's version where it is known. */
export function describeEvaluators(evaluations: Evaluation[]): string[] {
  return [...new Set(evaluations.map((each) => each.solver ?? sourceOf(each).provenance.report))];
}
