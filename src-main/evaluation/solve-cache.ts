/** Keeps solves between runs. A key covers the solver and all its input, so an entry never goes stale. */
export interface SolveCache {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
}
