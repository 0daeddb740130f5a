// Square matrices here are flat and row-major, and only their lower triangle is read or written.

/** Overwrites a symmetric matrix with its Cholesky factor L. False when it is not positive definite. */
export function factorize(matrix: Float64Array, size: number): boolean {
  for (let row = 0; row < size; row++) {
    const start = row * size;
    for (let column = 0; column <= row; column++) {
      const other = column * size;
      let sum = matrix[start + column];
      for (let k = 0; k < column; k++) sum -= matrix[start + k] * matrix[other + k];
      if (column < row) matrix[start + column] = sum / matrix[other + column];
      else if (sum > 0) matrix[start + row] = Math.sqrt(sum);
      else return false;
    }
  }
  return true;
}

/** Overwrites b with L⁻¹ b, and returns the square of its length. */
export function solveLower(factor: Float64Array, vector: Float64Array): number {
  const size = vector.length;
  let squared = 0;
  for (let row = 0; row < size; row++) {
    const start = row * size;
    let sum = vector[row];
    for (let k = 0; k < row; k++) sum -= factor[start + k] * vector[k];
    sum /= factor[start + row];
    vector[row] = sum;
    squared += sum * sum;
  }
  return squared;
}

/** Overwrites b with L⁻ᵀ b. */
export function solveUpper(factor: Float64Array, vector: Float64Array): void {
  const size = vector.length;
  for (let row = size - 1; row >= 0; row--) {
    const start = row * size;
    const value = vector[row] / factor[start + row];
    vector[row] = value;
    for (let k = 0; k < row; k++) vector[k] -= factor[start + k] * value;
  }
}

/** Overwrites L with (L Lᵀ)⁻¹. */
export function invert(factor: Float64Array, size: number): void {
  // The upper triangle holds L⁻ᵀ meanwhile, so that every inner loop runs along a row.
  for (let row = 0; row < size; row++) factor[row * size + row] = 1 / factor[row * size + row];
  for (let column = 0; column < size; column++) {
    const start = column * size;
    for (let row = column + 1; row < size; row++) {
      let sum = 0;
      for (let k = column; k < row; k++) sum -= factor[row * size + k] * factor[start + k];
      factor[start + row] = sum * factor[row * size + row];
    }
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let sum = 0;
      for (let k = row; k < size; k++) sum += factor[row * size + k] * factor[column * size + k];
      factor[row * size + column] = sum;
    }
  }
}
