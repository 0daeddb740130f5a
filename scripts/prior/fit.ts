import { range } from 'es-toolkit';
import { FEATURE_COUNT, mirrored } from '../../src-main/optimizer/prior/features.ts';
import type { Weights } from '../../src-main/optimizer/prior/multiply.ts';
import { blankTraces, forward, type Layer, OUTPUT_COUNT } from '../../src-main/optimizer/prior/network.ts';
import { gaussian, type Random, shuffled } from '../../src-shared/random.ts';
import { backwardPass } from './backward.ts';
import type { Dataset } from './dataset.ts';
import { Adam, Soap } from './descent.ts';
import { rowLoss } from './loss.ts';
import { PARTS } from './matrices.ts';

const BATCH = 256;
const WARM_UP_STEPS = 60;

export interface Schedule {
  epochs: number;
  /** The highest learning rate. It falls in a straight line to 0. */
  rate: number;
  decay: number;
}

export function freshLayers(widths: number[], random: Random): Layer[] {
  return [...widths, OUTPUT_COUNT].map((outputs, depth) => {
    const inputs = widths[depth - 1] ?? FEATURE_COUNT;
    const size = (depth === widths.length ? 0.1 : 0.5) / Math.sqrt(inputs);
    const draw = (): Weights => ({
      values: Float64Array.from({ length: inputs * outputs }, () => size * gaussian(random)),
      inputs,
      outputs,
    });
    return { even: draw(), odd: draw(), bias: new Float64Array(outputs) };
  });
}

function move(values: Float64Array, direction: Float64Array, rate: number, decay: number): void {
  for (let at = 0; at < values.length; at++) values[at] -= rate * (direction[at] + decay * values[at]);
}

/** Trains the layers in place, and yields the mean loss of each epoch. */
export function* fit(layers: Layer[], data: Dataset, schedule: Schedule, random: Random): Generator<number> {
  const inputs = mirrored(BATCH * FEATURE_COUNT);
  const slopes = mirrored(BATCH * OUTPUT_COUNT);
  const traces = blankTraces(layers, BATCH);
  const backward = backwardPass(layers, BATCH);
  const descents = layers.map(({ even, odd, bias }) => ({
    even: new Soap(even),
    odd: new Soap(odd),
    bias: new Adam(bias.length),
  }));
  const batches = Math.floor(data.targets.length / BATCH);
  if (batches === 0) throw new Error(`Training needs at least ${BATCH} points: generate more samples.`);

  for (let epoch = 0, step = 1; epoch < schedule.epochs; epoch++) {
    const order = shuffled(range(data.targets.length), random);
    let loss = 0;
    for (let batch = 0; batch < batches; batch++, step++) {
      const points = order.slice(batch * BATCH, (batch + 1) * BATCH);
      for (const part of PARTS)
        for (const [row, point] of points.entries())
          inputs[part].set(
            data.inputs[part].subarray(point * FEATURE_COUNT, (point + 1) * FEATURE_COUNT),
            row * FEATURE_COUNT,
          );
      const outputs = forward(layers, inputs, BATCH, traces);
      for (const [row, point] of points.entries()) loss += rowLoss(outputs, row, data.targets[point], slopes);

      const rate = schedule.rate * Math.min(step / WARM_UP_STEPS, 1 - step / (batches * schedule.epochs));
      for (const [depth, gradient] of backward(inputs, traces, slopes).entries()) {
        for (const part of PARTS)
          move(
            layers[depth][part].values,
            descents[depth][part].direct(gradient[part]),
            rate,
            schedule.decay,
          );
        move(layers[depth].bias, descents[depth].bias.direct(gradient.bias), rate, 0);
      }
    }
    yield loss / (batches * BATCH);
  }
}
