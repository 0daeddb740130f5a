import { type Mirrored, mirrored } from './features.ts';
import { multiply, type Weights } from './multiply.ts';

/**
 * Even inputs feed even sums and odd inputs odd ones, so a section turned upside down gives exactly the
 * mirrored answer, at half the cost of a plain layer.
 */
export interface Layer {
  even: Weights;
  odd: Weights;
  bias: Float64Array;
}

/** The last layer's even outputs. Spreads are logarithms, and convergence is a logit. */
export const EVEN = {
  logCd: 0,
  transition: 1,
  clSpread: 2,
  logCdSpread: 3,
  cmSpread: 4,
  convergence: 5,
} as const;
export const ODD = { cl: 0, cm: 1, transition: 2 } as const;
export const OUTPUT_COUNT = 8;
/** One unit of each output, about the error of simple theory. */
export const UNIT = { cl: 0.1, logCd: 0.2, cm: 0.02, transition: 0.2 } as const;

/** What one layer computed for a batch of rows. Training reads it back. */
export interface Trace {
  sums: Mirrored;
  values: Mirrored;
}

export function blankTraces(layers: Layer[], rows: number): Trace[] {
  return layers.map(({ bias }) => ({
    sums: mirrored(rows * bias.length),
    values: mirrored(rows * bias.length),
  }));
}

/** Shaped like SiLU, without its costly exponential. */
function activate(sum: number): number {
  return 0.5 * sum * (1 + sum / Math.sqrt(1 + sum * sum));
}

/** Returns the outputs, `OUTPUT_COUNT` to a row. Hidden layers after the first add to their inputs. */
export function forward(layers: Layer[], inputs: Mirrored, rows: number, traces: Trace[]): Mirrored {
  let below = inputs;
  for (let depth = 0; ; depth++) {
    const { even, odd, bias } = layers[depth];
    const { sums, values } = traces[depth];
    const width = bias.length;
    multiply(below.even, rows, even, sums.even);
    multiply(below.odd, rows, odd, sums.odd);
    for (let row = 0, at = 0; row < rows; row++)
      for (let unit = 0; unit < width; unit++, at++) sums.even[at] += bias[unit];
    if (depth === layers.length - 1) return sums;
    for (let at = 0; at < rows * width; at++) {
      const upper = activate(sums.even[at] + sums.odd[at]);
      const lower = activate(sums.even[at] - sums.odd[at]);
      values.even[at] = upper + lower + (depth > 0 ? below.even[at] : 0);
      values.odd[at] = upper - lower + (depth > 0 ? below.odd[at] : 0);
    }
    below = values;
  }
}
