import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { type Method, methodSchema } from '../../src-shared/campaign/method.ts';
import { DEFAULT_CST_ORDER, type Problem, problemSchema } from '../../src-shared/problem/schema.ts';

/** Left unset, these two follow Settings: Claude when there is a key, and the default cap. */
type FromSettings = 'advisor' | 'spendingCap';
export type MethodDraft = Omit<Method, FromSettings> & Partial<Pick<Method, FromSettings>>;

/** The form as typed. A number that is missing or unreadable is NaN, so it may not pass the schemas. */
export interface Draft {
  problem: Problem;
  method: MethodDraft;
  /** What was normalized in the baseline's file. */
  baselineNotes?: string[];
  /** The campaign whose results carry over where they still apply. */
  source?: { campaign: string; name: string };
  /** Kept as text, since what its columns mean depends on the problem. */
  earlier?: { fileName: string; text: string };
  /** The exact command that the user has allowed. */
  allowedCommand?: string[];
}

export const NACA_RANGES = {
  m: { min: 1, max: 6, step: 1 },
  p: { min: 2, max: 7, step: 1 },
  t: { min: 8, max: 18, step: 1 },
};

export const CST_DEFAULTS = { order: DEFAULT_CST_ORDER, freedom: 1 };

export const BLANK_DRAFT: Draft = {
  problem: problemSchema.parse({
    name: 'My airfoil',
    shape: { family: 'naca4', ...NACA_RANGES },
    points: [{ cl: 0.6, re: 5e5 }],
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
    // JSON writes NaN as null.
    storage: createJSONStorage(() => localStorage, { reviver: (_, value) => value ?? Number.NaN }),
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
