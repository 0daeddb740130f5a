import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Polar } from '../../src-shared/flow.ts';
import { polarFile } from '../../src-shared/formats/polar-file.ts';

const STREAM = { re: 4e5, reScaling: 'fixed', mach: 0, ncrit: 9, tripTop: 1, tripBottom: 1 } as const;

function linesOf(flow: Partial<Polar['flow']>, points: Polar['points'] = []): string[] {
  return polarFile('Wing', { flow: { ...STREAM, ...flow }, points }).split('\n');
}

const thousandths = (max: number) => fc.integer({ min: 1, max: max * 1000 }).map((count) => count / 1000);

test('the header reads back by position, as it is for XFLR5 and trimmed for flow5', async () => {
  const flows = fc.record({
    mach: thousandths(0.9),
    ncrit: thousandths(20),
    re: fc.integer({ min: 1e4, max: 1e7 }),
  });
  await fc.assert(
    fc.property(flows, (flow) => {
      const line = linesOf(flow)[8];
      for (const text of [line, line.trim()]) {
        const field = (start: number, length: number) => Number(text.slice(start, start + length));
        expect({ mach: field(8, 6), re: Math.round(field(24, 10) * 1e6), ncrit: field(52, 8) }).toEqual(flow);
      }
    }),
    { seed: 1 },
  );
});

test('the header never says that a Mach number above 0 is scaled', () => {
  expect(linesOf({ reScaling: 'sqrt-cl', mach: 0.2 })[5]).toMatch(/^ 2 1 .* Mach number fixed$/);
});

test('a row has its pressure drag', () => {
  const point = { status: 'confirmed', alpha: 1, cl: 0.4, cd: 0.007, cdp: 0.00215, cm: -0.05 } as const;
  expect(linesOf({}, [point])[12].trim().split(/ +/).slice(2, 4)).toEqual(['0.00700', '0.00215']);
});
