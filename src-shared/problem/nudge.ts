import { jacobian } from '../numerics/jacobian.ts';
import { solveQp, stepped } from '../numerics/qp.ts';
import { boxOf, type Family, type Values } from './family.ts';

const TOLERANCE = 1e-3;
const MOST_STEPS = 30;
const SHARES = [1, 0.5, 0.25, 0.1];
/** A step that gains less than this share is not worth following with another. */
const LEAST_GAIN = 0.05;

/**
 * Moves a shape until its errors vanish, by Gauss-Newton steps of least norm within the bounds.
 * Where they cannot vanish, it ends as close as it came.
 */
export function nudge(
  { variables, stiffness }: Family,
  start: Values,
  errorsOf: (values: Values) => number[],
): Values {
  const trialAt = (values: Values): { values: Values; errors: number[]; distance: number } => {
    const errors = errorsOf(values);
    return { values, errors, distance: Math.hypot(...errors) };
  };
  const box = boxOf(variables);
  let best = trialAt(start);
  for (let taken = 0; taken < MOST_STEPS && best.distance > TOLERANCE; taken++) {
    const { values, errors, distance } = best;
    const constraints = jacobian(errorsOf, values, errors).map((gradient, i) => ({
      gradient,
      value: errors[i],
      equality: true,
    }));
    const { step } = solveQp({
      point: values,
      hessian: stiffness,
      gradient: values.map(() => 0),
      constraints,
      box,
    });
    for (const share of SHARES) {
      const trial = trialAt(stepped(values, step, share, box));
      if (trial.distance >= distance) continue;
      best = trial;
      break;
    }
    if (!(best.distance < distance * (1 - LEAST_GAIN))) break;
  }
  return best.values;
}
