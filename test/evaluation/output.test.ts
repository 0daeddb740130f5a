import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPressure, readSolves } from '../../src-main/evaluation/xfoil/output.ts';

const SOLVE = ` Solving BL system ...
 Side 1  free  transition at x/c =  0.4225   50
 Side 2 forced transition at x/c =  1.0000   70
   7   rms: 0.2697E-05   max: -.4269E-04   C at   48  1
       a =-10.000      CL = -1.2294
      Cm = -0.1511     CD =  0.00833   =>   CDf =  0.00499    CDp =  0.00333
.OPERv   c>`;
const READING = {
  alpha: -10,
  cl: -1.2294,
  cd: 0.00833,
  cdp: 0.00333,
  cm: -0.1511,
  transitionTop: 0.4225,
  transitionBottom: 1,
};
const settings = { seed: 1, numRuns: 500 };

test('solves are read in order, with either line ending', () => {
  expect(readSolves(SOLVE + SOLVE.replaceAll('\n', '\r\n'))).toEqual([READING, READING]);
});

test.each([
  ['  0.00833', '*********', /asterisks/],
  ['  0.00833', ' Infinity', /diverged/],
  ['0.2697E-05', 'NaN', /diverged/],
  ['0.2697E-05', '0.2697E-02', /no usable/],
  ['0.00833', '0.00000', /no usable/],
  ['-0.1511', 'NaN', /no usable/],
  ['.OPERv', ' VISCAL:  Convergence failed\n', /did not converge/],
])('%s printed as %s is a failure', (good, bad, cause) => {
  expect(readSolves(SOLVE.replace(good, bad))).toMatchObject([{ cause: expect.stringMatching(cause) }]);
});

test('output that is cut short anywhere gives no result', () => {
  for (let end = 0; end < SOLVE.length; end++) expect(readSolves(SOLVE.slice(0, end))).toEqual([]);
});

test('damaged output gives causes or finite numbers, and never throws', async () => {
  const noise = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('*', 'NaN', 'E+999', '-', '\n', SOLVE),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(SOLVE.length), fc.nat(8), noise), { maxLength: 4 }), (edits) => {
      const text = edits.reduce(
        (text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut),
        SOLVE,
      );
      return readSolves(text).every(
        (reading) => 'cause' in reading || (Object.values(reading).every(Number.isFinite) && reading.cd > 0),
      );
    }),
    settings,
  );
});

test('pressure files are read with or without a y column, and whole or not at all', async () => {
  const pressure = { x: [1, 0.5], cp: [0.1, -2] };
  expect(readPressure('#  x  Cp\n 1.000 0.100\n 0.500 -2.000\n')).toEqual(pressure);
  expect(readPressure('name\r\n#  x  y  Cp\r\n 1.0 0.0 0.1\r\n 0.5 0.06 -2.0\r\n')).toEqual(pressure);
  expect(readPressure('#  x  y  Cp\n  0.00100  0.00500-12.34567\n  0.00200 -0.00700-10.00000\n')).toEqual({
    x: [0.001, 0.002],
    cp: [-12.34567, -10],
  });
  const row = fc.array(fc.constantFrom('1.0', '-0.5', '*****', 'NaN', ''), { maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(row), (rows) => {
      const read = readPressure(`# x Cp\n${rows.map((cells) => cells.join(' ')).join('\n')}`);
      return read === null || [...read.x, ...read.cp].every(Number.isFinite);
    }),
    settings,
  );
});
