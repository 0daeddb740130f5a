import erfc from '@stdlib/math-base-special-erfc';
import erfcx from '@stdlib/math-base-special-erfcx';

const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
const ROOT_HALF_PI = Math.sqrt(Math.PI / 2);
const SMALLEST_SD = 1e-12;
/** Below this z, 1 + z Φ/φ cancels to rounding error and its asymptote 1/z² is closer. */
const FAR_TAIL = -1e4;

export function logNormalDensity(z: number): number {
  return (-z * z) / 2 - LOG_ROOT_TWO_PI;
}

function logNormalCdf(z: number): number {
  const x = -z * Math.SQRT1_2;
  return x < 1 ? Math.log(erfc(x) / 2) : Math.log(erfcx(x) / 2) - x * x;
}

/** The log of the chance that a normal variable is positive. */
export function logChancePositive(mean: number, sd: number): number {
  return logNormalCdf(mean / Math.max(sd, SMALLEST_SD));
}

/**
 * The log of the expected improvement, for a normal `gain` over the best so far. It stays finite and
 * ordered where the improvement itself underflows (Ament et al., 2023, equation 9).
 */
export function logExpectedImprovement(gain: number, sd: number): number {
  const spread = Math.max(sd, SMALLEST_SD);
  const z = gain / spread;
  const logDensity = logNormalDensity(z);
  if (z > -1) return Math.log(spread * (Math.exp(logDensity) + (z * erfc(-z * Math.SQRT1_2)) / 2));
  const tail = z > FAR_TAIL ? 1 + z * ROOT_HALF_PI * erfcx(-z * Math.SQRT1_2) : 1 / (z * z);
  return logDensity + Math.log(spread * tail);
}
