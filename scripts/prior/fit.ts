import { chunk } from 'es-toolkit';
import { gradientOf } from '../../src-main/optimizer/prior/matrix.ts';
import type { Network } from '../../src-main/optimizer/prior/network.ts';
import { gaussian, type Random, shuffled } from '../../src-shared/random.ts';
import type { Example } from './dataset.ts';
import { Adam, Soap } from './descent.ts';
import { seedLoss } from './loss.ts';

/** A pass of this many cases stays in the processor's cache. */
const CASES_A_PASS = 16;
const WARM_UP_STEPS = 100;

export interface Schedule {
  steps: number;
  /** The cases in a step. */
  batch: number;
  /** The highest learning rate. It falls in a straight line to 0. */
  rate: number;
  decay: number;
}

export function randomize({ arena, layers }: Network, random: Random): void {
  for (const { matrix, gain } of layers.learned) {
    const weights = arena.entries(matrix);
    weights.set(weights.map(() => (gain * gaussian(random)) / Math.sqrt(matrix.rows)));
  }
}

/** Adds the gradient of the examples' loss to the weights' own. */
export function addGradient(network: Network, examples: Example[], random: Random): void {
  const cases = examples.map((example) => example.cases[Math.floor(random() * example.cases.length)]);
  const pass = network.forward(cases);
  const boundaryLayer = pass.boundaryLayer();
  pass.tape.backward(() => {
    for (const [index, point] of cases.entries())
      seedLoss({ pass, row: 2 * index, point }, boundaryLayer, examples[index].target);
  });
}

function* endlessly(examples: Example[], random: Random): Generator<Example[], never> {
  for (;;) yield* chunk(shuffled(examples, random), CASES_A_PASS);
}

function move(values: Float32Array, direction: Float32Array, rate: number, decay: number): void {
  for (let at = 0; at < values.length; at++) values[at] -= rate * (direction[at] + decay * values[at]);
}

/** Trains the network in place, and yields after each step. */
export function* fit(
  network: Network,
  examples: Example[],
  schedule: Schedule,
  random: Random,
): Generator<number> {
  const { arena, layers, scalars } = network;
  const descents = network.reserve(() =>
    layers.learned.map(({ matrix, bias }) => ({
      soap: new Soap(arena, scalars.zero, matrix),
      adam: new Adam(bias.columns),
    })),
  );
  const passes = endlessly(examples, random);
  for (let step = 1; step <= schedule.steps; step++) {
    layers.transpose();
    for (const { matrix, bias } of layers.learned)
      for (const part of [matrix, bias]) arena.entries(gradientOf(part)).fill(0);
    for (let seen = 0; seen < schedule.batch; seen += CASES_A_PASS)
      addGradient(network, passes.next().value, random);
    const rate = schedule.rate * Math.min(step / WARM_UP_STEPS, 1 - step / schedule.steps);
    for (const [index, { matrix, bias }] of layers.learned.entries()) {
      const { soap, adam } = descents[index];
      move(arena.entries(matrix), soap.direct(gradientOf(matrix)), rate, schedule.decay);
      move(arena.entries(bias), adam.direct(arena.entries(gradientOf(bias))), rate, 0);
    }
    yield step;
  }
}
