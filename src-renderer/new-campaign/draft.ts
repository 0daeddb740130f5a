import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { PaidDraft } from '../../src-main/api/draft-problem.ts';
import type { NamedSection } from '../../src-shared/airfoil/section.ts';
import { type Method, methodSchema } from '../../src-shared/campaign/method.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import {
  DEFAULT_CST_ORDER,
  type OperatingPoint,
  type Problem,
  problemSchema,
} from '../../src-shared/problem/schema.ts';
import type { NotHonoured } from '../../src-shared/xoptfoil2/unused-settings.ts';
import type { CalculatorDraft } from './calculator-draft.ts';
import { PLACINGS } from './point-drafts.ts';
import { switched } from './set-aside.ts';

/** As the form holds it: where a number could not be read, or is missing, its text stands. */
export type Typed<Value> = Value extends number
  ? number | string
  : Value extends NamedSection
    ? Value
    : { [Key in keyof Value]: Typed<Value[Key]> };

/** The point whose angle is taken is held by its name, or by its place in the list. */
export type PointDraft = Typed<Omit<OperatingPoint, 'alphaOf'>> & { alphaOf?: string | number };
export type ProblemDraft = Typed<Omit<Problem, 'points'>> & { points: PointDraft[] };

/** Left unset, these two follow Settings: Claude when there is a key, and the default cap. */
type FromSettings = 'advisor' | 'spendingCap';
export type MethodDraft = Typed<Omit<Method, FromSettings> & Partial<Pick<Method, FromSettings>>>;

/** The form as typed, which may not pass the schemas. */
export interface Draft {
  problem: ProblemDraft;
  method: MethodDraft;
  /** What was normalized in the baseline's file. */
  baselineNotes?: string[];
  /** What the problem leaves out of the Xoptfoil2 job that it was made from. */
  notHonoured?: NotHonoured[];
  /** What came with a problem that Claude drafted, and the form that it replaced. */
  described?: Omit<PaidDraft, 'problem'> & { before: Omit<Draft, 'earlier'> };
  /** The campaign whose results carry over where they still apply. */
  source?: { campaign: string; name: string };
  /** Kept as text, since what its columns mean depends on the problem. */
  earlier?: { fileName: string; text: string };
  /** The exact command that the user has allowed. */
  allowedCommand?: string[];
  calculator?: CalculatorDraft;
}

const FRESH_SHAPES = {
  naca4: {
    family: 'naca4',
    m: { min: 1, max: 6, step: 1 },
    p: { min: 2, max: 7, step: 1 },
    t: { min: 8, max: 18, step: 1 },
  },
  cst: { family: 'cst', baseline: 'NACA 2412', order: DEFAULT_CST_ORDER },
} as const;

type ShapeDraft = ProblemDraft['shape'];

/** A symmetric NACA section has no camber digits, so they are set aside meanwhile. */
export function withSymmetry(shape: ShapeDraft, symmetric: boolean): ShapeDraft {
  if (symmetric === Boolean(shape.symmetric)) return shape;
  const marked = { ...shape, symmetric: symmetric || undefined };
  if (marked.family !== 'naca4') return marked;
  const [from, to] = symmetric ? ['cambered', 'symmetric'] : ['symmetric', 'cambered'];
  return (['m', 'p'] as const).reduce(
    (each, digit) => switched(each, digit, { from, to, fresh: symmetric ? 0 : FRESH_SHAPES.naca4[digit] }),
    marked,
  );
}

/** What every family has goes along to the other, whose own settings come back as they were. */
export function withFamily(problem: ProblemDraft, to: keyof typeof FRESH_SHAPES): ProblemDraft {
  const { family: from, flap, baseline, symmetric = false, trailingEdgeGap } = problem.shape;
  const { shape, ...rest } = switched(problem, 'shape', { from, to, fresh: FRESH_SHAPES[to] });
  // The free form's stand-in is no choice of the user's, so it stays behind.
  const chosen = baseline && (!FAMILIES[from].freeForm || baseline !== FRESH_SHAPES.cst.baseline);
  return {
    ...rest,
    shape: { ...withSymmetry(shape, symmetric), flap, trailingEdgeGap, ...(chosen && { baseline }) },
  };
}

export const BLANK_DRAFT: Draft = {
  problem: problemSchema.parse({
    name: 'My airfoil',
    shape: FRESH_SHAPES.naca4,
    points: [{ cl: PLACINGS['cl-band'].fresh, re: 5e5 }],
    objective: 'min-drag',
    budget: { initial: 5, iterations: 20 },
  }),
  method: { ...methodSchema.parse({}), advisor: undefined, spendingCap: undefined },
};

/** Browsers store about 5 MB for a page, and refuse the whole draft past that. */
const MAX_STORED_RESULTS_LENGTH = 1_000_000;

export const useDraft = create<{ draft: Draft }>()(
  persist(() => ({ draft: BLANK_DRAFT }), {
    name: 'foilwright-draft',
    version: 1,
    // Version 0.1.0 stored null for text that it could not read.
    storage: createJSONStorage(() => localStorage, { reviver: (_, value) => value ?? '?' }),
    partialize: ({ draft }) => {
      const fits = (draft.earlier?.text.length ?? 0) <= MAX_STORED_RESULTS_LENGTH;
      return { draft: fits ? draft : { ...draft, earlier: undefined } };
    },
  }),
);

export function setDraft(draft: Draft): void {
  useDraft.setState({ draft });
}

export function currentDraft(): Draft {
  return useDraft.getState().draft;
}
