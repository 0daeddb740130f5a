export function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

export function norm(vector: Float64Array): number {
  return Math.sqrt(dot(vector, vector));
}

/** Adds `factor` times `other` to `target`, and returns it. */
export function addScaled(target: Float64Array, factor: number, other: Float64Array): Float64Array {
  for (let index = 0; index < other.length; index++) target[index] += factor * other[index];
  return target;
}

/** Multiplies `target` by `factor`, and returns it. */
export function scaled(target: Float64Array, factor: number): Float64Array {
  for (let index = 0; index < target.length; index++) target[index] *= factor;
  return target;
}

/** The product of a square matrix, flat and row-major, and a vector. */
export function times(matrix: Float64Array, vector: Float64Array): Float64Array {
  return vector.map((_, row) => dot(vector, matrix.subarray(row * vector.length)));
}

/** A square matrix, flat and row-major, with these values on its diagonal. */
export function diagonal(values: ArrayLike<number>): Float64Array {
  const matrix = new Float64Array(values.length ** 2);
  for (let row = 0; row < values.length; row++) matrix[row * values.length + row] = values[row];
  return matrix;
}
