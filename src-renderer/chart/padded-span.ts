import { extent } from 'd3-array';

export function paddedSpan(values: (number | null)[]): [number, number] {
  const [low = 0, high = 1] = extent(values, (value) => value ?? undefined);
  const room = 0.12 * (high - low || Math.abs(high) || 1);
  return [low - room, high + room];
}
