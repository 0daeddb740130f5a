import { sumBy } from 'es-toolkit';
import { Arena, type Matrix } from './matrix.ts';
import type { Layer, Weights } from './tape.ts';

/** A layer that descent trains. `gain` is the size of its first random weights, against one that keeps the variance. */
export interface LearnedLayer extends Layer {
  gain: number;
}

/** Makes a network's layers, and keeps them in the order in which a file holds them. */
export class Layers {
  readonly arena = new Arena();
  readonly learned: LearnedLayer[] = [];
  readonly #stored: Layer[] = [];
  readonly #isLearning: boolean;

  constructor(isLearning: boolean) {
    this.#isLearning = isLearning;
  }

  /** A layer that is stored, but set by other means than descent. */
  fitted(inputs: number, outputs: number, isFixed = true): Layer {
    const layer = {
      matrix: this.arena.allocate(inputs, outputs, isFixed),
      bias: this.arena.allocate(1, outputs, isFixed),
      transposed: this.arena.allocate(outputs, inputs, true),
    };
    this.#stored.push(layer);
    return layer;
  }

  dense(inputs: number, outputs: number, gain = 1): Layer {
    const layer = this.fitted(inputs, outputs, !this.#isLearning);
    this.learned.push({ ...layer, gain });
    return layer;
  }

  /** Weights that theory gives. */
  constant(inputs: number, outputs: number, entry: (input: number, output: number) => number): Weights {
    const matrix = this.arena.constant(inputs, outputs, entry);
    return { matrix, transposed: this.arena.transpose(this.arena.allocate(outputs, inputs, true), matrix) };
  }

  /** Needed before a backward pass, once the weights have changed. */
  transpose(): void {
    for (const { matrix, transposed } of this.#stored) this.arena.transpose(transposed, matrix);
  }

  #parts(): Float32Array[] {
    return this.#stored
      .flatMap(({ matrix, bias }): Matrix[] => [matrix, bias])
      .map((part) => this.arena.entries(part));
  }

  toBytes(): Buffer {
    return Buffer.concat(
      this.#parts().map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
    );
  }

  /** False where the bytes are another network's. */
  load(bytes: Buffer): boolean {
    const parts = this.#parts();
    if (bytes.length !== sumBy(parts, ({ byteLength }) => byteLength)) return false;
    let read = 0;
    for (const { buffer, byteOffset, byteLength } of parts)
      read += bytes.copy(Buffer.from(buffer, byteOffset, byteLength), 0, read);
    this.transpose();
    return true;
  }
}
