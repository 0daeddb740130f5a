/**
 * The gradient of each output of `measure`, which gives `here` at `point`, by one-sided differences.
 * `shiftOf` gives the difference along each axis; an axis with none has no slope.
 */
export function jacobian(
  measure: (point: Float64Array) => number[],
  point: Float64Array,
  here: number[],
  shiftOf: (axis: number) => number = () => 1e-6,
): Float64Array[] {
  const gradients = here.map(() => new Float64Array(point.length));
  for (let axis = 0; axis < point.length; axis++) {
    const shift = shiftOf(axis);
    if (shift === 0) continue;
    const there = measure(point.with(axis, point[axis] + shift));
    for (let row = 0; row < here.length; row++) gradients[row][axis] = (there[row] - here[row]) / shift;
  }
  return gradients;
}
