import type { Problem } from './schema.ts';

/** Works something out once for each problem object, for as long as that lives. */
export function perProblem<Value>(work: (problem: Problem) => Value): (problem: Problem) => Value {
  const known = new WeakMap<Problem, Value>();
  return (problem) => {
    if (!known.has(problem)) known.set(problem, work(problem));
    return known.get(problem) as Value;
  };
}
