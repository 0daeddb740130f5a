import { type Mirrored, mirrored } from '../../src-main/optimizer/prior/features.ts';
import { multiply } from '../../src-main/optimizer/prior/multiply.ts';
import type { Layer, Trace } from '../../src-main/optimizer/prior/network.ts';
import { PARTS, timesTransposed, transposed, transposeInto, zeros } from './matrices.ts';

/** The slope of the network's activation. */
function activationSlope(sum: number): number {
  const inverse = 1 / Math.sqrt(1 + sum * sum);
  return 0.5 * (1 + sum * inverse * (1 + inverse * inverse));
}

/** Gives the gradient of each layer's weights from the slopes at the outputs. It reuses what it returns. */
export type Backward = (inputs: Mirrored, traces: Trace[], outputSlopes: Mirrored) => Layer[];

/** Backpropagation for batches of `rows` rows. */
export function backwardPass(layers: Layer[], rows: number): Backward {
  const gradients = structuredClone(layers);
  const spaces = layers.map(({ even: { inputs, outputs } }) => ({
    atSums: mirrored(rows * outputs),
    atInputs: mirrored(rows * inputs),
    slopesByUnit: zeros(outputs, rows),
    inputsByUnit: zeros(inputs, rows),
  }));
  const top = layers.length - 1;

  return (inputs, traces, outputSlopes) => {
    for (let depth = top; depth >= 0; depth--) {
      const { atInputs, slopesByUnit, inputsByUnit } = spaces[depth];
      const atValues = spaces[depth + 1]?.atInputs;
      const atSums = atValues
        ? throughActivation(traces[depth].sums, atValues, spaces[depth].atSums)
        : outputSlopes;
      const below = depth > 0 ? traces[depth - 1].values : inputs;
      for (const part of PARTS) {
        transposeInto(atSums[part], slopesByUnit);
        timesTransposed(slopesByUnit, transposeInto(below[part], inputsByUnit), gradients[depth][part]);
        if (depth === 0) continue;
        multiply(atSums[part], rows, transposed(layers[depth][part]), atInputs[part]);
        if (atValues) addTo(atInputs[part], atValues[part]);
      }
      const bias = gradients[depth].bias.fill(0);
      for (let row = 0, at = 0; row < rows; row++)
        for (let unit = 0; unit < bias.length; unit++, at++) bias[unit] += atSums.even[at];
    }
    return gradients;
  };
}

function addTo(total: Float64Array, more: Float64Array): void {
  for (let at = 0; at < total.length; at++) total[at] += more[at];
}

function throughActivation(sums: Mirrored, atValues: Mirrored, into: Mirrored): Mirrored {
  for (let at = 0; at < sums.even.length; at++) {
    const upper = (atValues.even[at] + atValues.odd[at]) * activationSlope(sums.even[at] + sums.odd[at]);
    const lower = (atValues.even[at] - atValues.odd[at]) * activationSlope(sums.even[at] - sums.odd[at]);
    into.even[at] = upper + lower;
    into.odd[at] = upper - lower;
  }
  return into;
}
