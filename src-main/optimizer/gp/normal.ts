import erfc from '@stdlib/math-base-special-erfc';
import erfcx from '@stdlib/math-base-special-erfcx';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';

const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
const ROOT_HALF_PI = Math.sqrt(Math.PI / 2);
const SMALLEST_SD = 1e-12;
/** Below this z, 1 + z Φ/φ cancels to rounding error and its asymptote 1/z² is closer. */
const FAR_TAIL = -1e4;

export function logNormalDensity(z: number): number {
  return (-z * z) / 2 - LOG_ROOT_TWO_PI;
}

/** Φ/φ, which does not underflow where they both do. */
function millsRatio(z: number): number {
  return ROOT_HALF_PI * erfcx(-z * Math.SQRT1_2);
}

/** The expected improvement of a standard normal variable shifted by z, over φ. */
function improvementRatio(z: number): number {
  return z > FAR_TAIL ? 1 + z * millsRatio(z) : 1 / (z * z);
}

function standardized({ mean, sd }: Estimate): { z: number; sd: number } {
  const floored = Math.max(sd, SMALLEST_SD);
  return { z: mean / floored, sd: floored };
}

/** The log of the chance that a normal variable is positive. */
export function logChancePositive(estimate: Estimate): number {
  const { z } = standardized(estimate);
  return z > -1 ? Math.log(erfc(-z * Math.SQRT1_2) / 2) : Math.log(millsRatio(z)) + logNormalDensity(z);
}

/** Its derivatives by the mean and by the deviation. */
export function logChanceSlopes(estimate: Estimate): Estimate {
  const { z, sd } = standardized(estimate);
  const slope = 1 / (millsRatio(z) * sd);
  return { mean: slope, sd: -z * slope };
}

/**
 * The log of the expected improvement, for a normal gain over the best so far. It stays finite and
 * ordered where the improvement itself underflows (Ament et al., 2023, equation 9).
 */
export function logExpectedImprovement(gain: Estimate): number {
  const { z, sd } = standardized(gain);
  const logDensity = logNormalDensity(z);
  if (z > -1) return Math.log(sd * (Math.exp(logDensity) + (z * erfc(-z * Math.SQRT1_2)) / 2));
  return logDensity + Math.log(sd * improvementRatio(z));
}

/** Its derivatives by the mean and by the deviation: Φ and φ, over the improvement. */
export function logImprovementSlopes(gain: Estimate): Estimate {
  const { z, sd } = standardized(gain);
  const bySd = 1 / (sd * improvementRatio(z));
  return { mean: z > 0 ? 1 / (sd * (z + 1 / millsRatio(z))) : millsRatio(z) * bySd, sd: bySd };
}
