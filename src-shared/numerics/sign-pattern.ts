/**
 * Where values should change sign, if they start positive and change `count` times, so that the sum of those
 * with the wrong sign is least. Each place is the first of a run, and none lies before `earliest`. A change
 * that the values do not need falls where they come nearest to making one.
 */
export function signChanges(values: number[], count: number, earliest = 1): number[] {
  const runs = count + 1;
  const costs = new Array<number>(runs).fill(Number.POSITIVE_INFINITY).with(0, 0);
  const begins = new Array<boolean>(values.length * runs).fill(false);
  for (let place = 0; place < values.length; place++) {
    for (let run = count; run >= 0; run--) {
      if (run > 0 && place >= earliest && costs[run - 1] < costs[run]) {
        costs[run] = costs[run - 1];
        begins[place * runs + run] = true;
      }
      costs[run] += Math.max(0, run % 2 === 0 ? -values[place] : values[place]);
    }
  }
  const changes: number[] = [];
  for (let place = values.length - 1, run = count; place >= 0 && run > 0; place--) {
    if (begins[place * runs + run]) changes[--run] = place;
  }
  return changes;
}

/** Every way to keep at most `count` of the changes of sign in some values, such that they still start positive. */
export function keptChanges(values: number[], count: number): number[][] {
  const changes: number[] = [];
  for (let place = 1; place < values.length; place++)
    if (values[place] < 0 === (changes.length % 2 === 0)) changes.push(place);
  const keptFrom = (first: number, most: number): number[][] => {
    const found: number[][] = [[]];
    for (let next = first; most > 0 && next < changes.length; next += 2)
      found.push(...keptFrom(next + 1, most - 1).map((rest) => [changes[next], ...rest]));
    return found;
  };
  return keptFrom(0, count);
}
