import { isEqual, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { applyChange } from '../../../src-shared/brief-change/apply.ts';
import { NO_CHANGE } from '../../../src-shared/brief-change/schema.ts';
import type { ToolCall } from '../../../src-shared/campaign/deliberation.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { underBrief } from '../../../src-shared/campaign/fold/brief.ts';
import type { Fit, Optimum } from '../../../src-shared/campaign/forecast.ts';
import { lockedVariables, problemInForce } from '../../../src-shared/campaign/lock.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import { briefOf, type CampaignState } from '../../../src-shared/campaign/state.ts';
import { handleNamed } from '../../../src-shared/claims/change.ts';
import { changeName, describeVerdict } from '../../../src-shared/claims/words.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatChange, formatNumber, formatObjective, sentences } from '../../../src-shared/format.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { nameChange } from '../../../src-shared/problem/name-change.ts';
import { needsBaseline } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import type { ToolDefinition } from '../../advisor/conversation.ts';
import { describeStatus } from '../../advisor/evidence.ts';
import { paragraphs } from '../../advisor/question.ts';
import { testable } from '../claims.ts';
import { layersIfAtHand } from '../consult.ts';
import { knowledgeUnderDraft } from '../iteration.ts';
import { requireRoomToTest, testsSince } from './allowance.ts';
import {
  type Desk,
  designNamed,
  draftsOf,
  latestDeliberation,
  type Named,
  namedSubject,
  variablesOf,
  whyNoOption,
} from './desk.ts';
import { describeTest } from './history.ts';
import { predictionOf, referenceOf } from './predictions.ts';
import { changePressures, describePressures, pressureChangeSchema } from './pressures.ts';
import {
  changeInput,
  claimInput,
  moveInput,
  nameInput,
  pointIndex,
  pointInput,
  statementFrom,
  wordsFor,
} from './statements.ts';
import {
  describeGeometry,
  describeLayers,
  describeLeverValues,
  describeLimits,
  describePolars,
  describeResults,
} from './views.ts';

const MOST_MOVES = 6;
const MOST_TARGETS = 12;
/** Of the amount asked for. Less is no move at all. */
const LEAST_MOVE = 0.01;
/** Of a climb: enough to show where a brief leads. */
const CLIMB_MOVES = 30;

type Found = Pick<ToolCall, 'summary' | 'result' | 'draft'>;

export interface Tool extends ToolDefinition {
  /** Checks the input first. What it throws, the model is told. */
  run(desk: Desk, input: unknown): Promise<Found>;
}

function tool<Schema extends z.ZodObject>(
  definition: ToolDefinition & { schema: Schema },
  run: (desk: Desk, input: z.infer<Schema>) => Promise<Found>,
): Tool {
  return { ...definition, run: async (desk, input) => run(desk, parseInput(definition.schema, input)) };
}

/** `deed` says how the design was made, and `remarks` what else there is to know of that. */
async function drafted(
  desk: Desk,
  origin: Named,
  design: Design,
  deed: string,
  ...remarks: (string | null)[]
): Promise<Found> {
  const { phrase, full } = await predictionOf(desk, design);
  const { state } = desk.log;
  const [name, barred] = [`D${draftsOf(state).length + 1}`, whyNoOption(state, design)];
  const best = namedSubject(state, referenceOf(state).index);
  return {
    summary: `${name} is ${deed}. Predicted: ${phrase}`,
    result: paragraphs(
      sentences(`${name} is ${deed}`, ...remarks, barred && `It cannot be an option: ${barred}`),
      describeLeverValues(
        state,
        uniqBy([best, origin, { name, subject: null, design }], (each) => each.name),
      ),
      full,
    ),
    draft: design,
  };
}

const inspectDesign = tool(
  {
    name: 'inspect_design',
    description:
      "A design's geometry, limits, results and boundary layer, or a draft's predictions, with its pressures and polar at one point where they can be had. You have been sent these for the best and the baseline.",
    schema: z.object({
      design: nameInput.describe('"#7", "baseline" or "D1"'),
      point: pointInput.optional(),
    }),
  },
  async (desk, { design, point: number = 1 }) => {
    const { state } = desk.log;
    const [named, point] = [designNamed(state, design), pointIndex(state, number)];
    const flow =
      named.subject === null
        ? (await predictionOf(desk, variablesOf(state, named))).full
        : describeLayers(named, await layersIfAtHand(desk, named.subject));
    return {
      summary: `Inspected ${named.name} at point ${number}`,
      result: paragraphs(
        describeGeometry(state, [named]),
        describeResults(state, [named]),
        describeLimits(state, named),
        flow,
        describePressures(desk.log, [named], point),
        describePolars(state, [named], point, referenceOf(state).index),
      ),
    };
  },
);

const changeShape = tool(
  {
    name: 'change_shape',
    description:
      'Makes a draft by moving levers one after another, as far as the limits on the shape allow, and predicts it. It solves nothing.',
    schema: z.object({ from: nameInput, moves: z.array(moveInput).min(1).max(MOST_MOVES) }),
  },
  (desk, { from, moves }) => {
    const { state } = desk.log;
    const [space, origin] = [designSpace(problemInForce(state)), designNamed(state, from)];
    const start = variablesOf(state, origin);
    let design = start;
    const stops: string[] = [];
    for (const { lever, amount } of moves) {
      const moved = handleNamed(space, lever).move(design, amount);
      if (moved.stoppedBy)
        stops.push(
          `${lever} moved ${formatNumber(moved.amount, 2)} of ${amount}, stopped by: ${moved.stoppedBy}`,
        );
      design = moved.design;
    }
    // A later move can undo an earlier one, so each lever is named by where it ended.
    const changes = uniqBy(moves, ({ lever }) => lever).flatMap(({ lever, amount }) => {
      const handle = handleNamed(space, lever);
      const net = handle.read(design) - handle.read(start);
      return Math.abs(net / amount) > LEAST_MOVE ? changeName(handle, start, net) : [];
    });
    if (changes.length === 0) throw new UserError(sentences('Nothing moved', ...stops));
    return drafted(desk, origin, design, `${origin.name} with ${changes.join(', ')}`, ...stops);
  },
);

const matchPressure = tool(
  {
    name: 'match_pressure',
    description:
      "Inverse design: makes a draft whose predicted Cp at a point changes by each target's amount, with the smallest smooth change of shape within the limits on the shape, and predicts it. A design that sits at a limit, as on thickness or ripples, may hardly move: levers are surer there. It solves nothing.",
    schema: z.object({
      from: nameInput,
      point: pointInput,
      targets: z.array(pressureChangeSchema).min(1).max(MOST_TARGETS),
    }),
  },
  async (desk, { from, point: number, targets }) => {
    const { state } = desk.log;
    const [problem, origin, point] = [
      problemInForce(state),
      designNamed(state, from),
      pointIndex(state, number),
    ];
    const start = variablesOf(state, origin);
    const { design, stoppedBy, reach } = changePressures(problem, start, point, targets);
    const deed = `${origin.name} drawn towards a pressure curve, chiefly: ${nameChange(designSpace(problem), start, design)}`;
    const found = await drafted(desk, origin, design, deed, stoppedBy && `It was stopped by: ${stoppedBy}`);
    return { ...found, result: paragraphs(found.result, reach) };
  },
);

async function optimumUnder(
  { optimizer }: Desk,
  state: CampaignState,
  fit: Fit,
  from?: Design,
): Promise<Optimum> {
  const terms = { within: lockedVariables(state), moves: CLIMB_MOVES };
  const optimum = await optimizer.optimum(knowledgeUnderDraft(state), fit, from, terms);
  if (!optimum) throw new UserError('No shape meets those limits.');
  return optimum;
}

const optimize = tool(
  {
    name: 'optimize',
    description:
      'Climbs the surrogate from a design to the nearest optimum under the brief, and makes that a draft. It shuns what the surrogate doubts, so it may undo a bold draft. It solves nothing.',
    schema: z.object({ from: nameInput }),
  },
  async (desk, { from }) => {
    const { state } = desk.log;
    const origin = designNamed(state, from);
    const { design } = await optimumUnder(desk, state, await desk.fit(), variablesOf(state, origin));
    const best = referenceOf(desk.log.state);
    const change = nameChange(designSpace(state.problem), best.design, design);
    return drafted(
      desk,
      origin,
      design,
      `the optimum reached from ${origin.name}. Against #${best.index + 1}, chiefly: ${change}`,
    );
  },
);

const tryBrief = tool(
  {
    name: 'try_brief',
    description:
      'Predicts the optimum under a changed brief, beside that under the present one. Where no result holds what the change reads, as for an added point, only the prior can predict it, and without a prior the change is only checked. With other points or another objective, the two figures measure different things. It changes nothing and solves nothing.',
    schema: z.object({ change: changeInput }),
  },
  async (desk, { change }) => {
    const { state } = desk.log;
    const whole = { ...NO_CHANGE, ...change };
    const [problem, words] = [applyChange(briefOf(state), whole), wordsFor(state, whole)];
    if (words === '') throw new UserError('That changes nothing in the brief.');
    const changed = underBrief(state, problem);
    const isUnsolved =
      (!changed.baseline && needsBaseline(changed.problem)) || knowledgeOf(changed).observations.length === 0;
    if (isUnsolved && !usesPrior(state.method)) {
      const result = `${words}. It is a valid change, but cannot be predicted until designs are solved under it.`;
      return { summary: `Checked a brief. ${words}`, result };
    }
    const climb = async (under: CampaignState): Promise<Optimum> => {
      // Both briefs are then left to the prior, so that its bias cancels.
      const seen = isUnsolved ? { ...under, observations: [], best: null, baseline: null } : under;
      const from = observationAt(under, referenceOf(state).index)?.design;
      return optimumUnder(desk, seen, await desk.optimizer.fit(knowledgeUnderDraft(seen)), from);
    };
    const [present, optimum] = [await climb(state), await climb(changed)];
    const [now, then] = [present, optimum].map(({ surrogate }) => formatObjective(surrogate.mean));
    const shift = formatChange(optimum.surrogate.mean / present.surrogate.mean - 1);
    const outcome = `the predicted optimum${isUnsolved ? ', by the prior alone,' : ''} goes from ${now} to ${then} ± ${formatNumber(optimum.surrogate.sd, 2)} (${shift})`;
    const space = designSpace(changed.problem);
    const isComparable = isEqual(space.variables, designSpace(state.problem).variables);
    return {
      summary: `Tried a brief. ${words}: ${outcome}`,
      result: sentences(
        `${words}. Under that brief ${outcome}`,
        isComparable &&
          `Its shape, against the present optimum's: ${nameChange(space, present.design, optimum.design)}`,
        optimum.miss > 0 && 'Even so it is predicted to break a limit on the flow',
      ),
    };
  },
);

const testClaim = tool(
  {
    name: 'test_claim',
    description:
      'Solves a design that differs from a solved one by one lever, and rules on the claim. It takes one design of the budget, so test only what your hypothesis turns on. A change of drag under 0.25 %, or of transition under 0.5 % c, is too small to tell.',
    schema: claimInput,
  },
  async (desk, input) => {
    const { state } = desk.log;
    const statement = statementFrom(state, input);
    const { seq } = latestDeliberation(state);
    const [tested, { claim }] = [testsSince(state, seq), testable(state, statement, 'claude')];
    // After a kill, the test may be in the log without the call.
    const known = tested.find((each) => isEqual(each.claim, claim));
    if (!known) requireRoomToTest(state);
    const test = known ?? (await desk.test(statement));
    const solved = test.pair.flatMap(({ index }) => observationAt(desk.log.state, index) ?? []);
    const outcomes = solved.map(
      ({ index, outcome }) =>
        `#${index + 1} has the objective ${formatObjective(outcome.objective)}, ${describeStatus(outcome)}`,
    );
    return {
      summary: `Tested: ${test.claim.text} ${describeVerdict(test)}`,
      result: sentences(describeTest(test), ...outcomes),
    };
  },
);

/** Inverse design rests on the prior. */
export function toolsFor({ method }: CampaignState): Tool[] {
  return [
    inspectDesign,
    changeShape,
    ...(usesPrior(method) ? [matchPressure] : []),
    optimize,
    tryBrief,
    testClaim,
  ];
}
