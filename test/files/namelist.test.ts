import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNamelists } from '../../src-shared/formats/namelist.ts';
import { ContentFault, naming } from '../../src-shared/formats/text.ts';

const read = (text) => naming('job', () => readNamelists(text));
const valuesOf = (body) =>
  Object.fromEntries(
    [...read(`&group\n${body}\n/`)[0].variables].map(([name, { values }]) => [
      name,
      Array.from(values, (value) => value?.text),
    ]),
  );

test.each([
  ['A = 1.d0, b=-.5D-1; c = 4e5 d = 1.5+2', { a: ['1'], b: ['-0.05'], c: ['400000'], d: ['150'] }],
  ['a = .TRUE. b = f c = .T. d = false', { a: ['true'], b: ['false'], c: ['true'], d: ['false'] }],
  [`a = 'it''s / not ! over' b = "y/t" c = ‘typed’`, { a: ["it's / not ! over"], b: ['y/t'], c: ['typed'] }],
  ['a = 1, , 3 ! a remark, with a /\n 4', { a: ['1', undefined, '3', '4'] }],
  [`a = 2*0.5, 1*, 2*'x'`, { a: ['0.5', '0.5', undefined, 'x', 'x'] }],
  ['a(3) = 3  a( 1 ) = 1  a(3) = 4', { a: ['1', undefined, '4'] }],
  [
    'a(2:3) = 2, 3  b(1:3:2) = 1 3  c(2) = 2, 3',
    { a: [undefined, '2', '3'], b: ['1', undefined, '3'], c: [undefined, '2', '3'] },
  ],
  ['a =   ! left at its default\n b = 1,', { b: ['1'] }],
])('reads %j', (body, values) => {
  expect(valuesOf(body)).toEqual(values);
});

test('skips what lies between groups, and takes the old $ and &end forms', () => {
  const groups = read("Wing & tail's job\n! &off a = 1 /\n&One a = 1 &end\n\n$two\n b = 2\n$END words");
  expect(groups.map(({ name, line }) => [name, line])).toEqual([
    ['one', 3],
    ['two', 5],
  ]);
});

test.each([
  ['&one\n a = 1\n&two\n/', 'line 1: &one is never closed'],
  ["&one\n a = 'open\n/", 'line 2: expected a closing quote'],
  ['&one\n\n a 1\n/', 'line 3: expected name = value, but found "a 1"'],
  ['&one\n a(1) = 0,5\n/', 'line 2: expected a number with no comma in it'],
  ['&one\n a(1:2) = 1 2 3\n/', 'line 2: a has more values than'],
  ['&one\n a(0) = 1\n/', 'line 2: a may have elements 1 to 100'],
  ['&one\n a = 999999999999*1\n/', 'line 2: a may have elements 1 to 100'],
  ['&one\n a(i) = 1\n/', 'line 2: a needs a subscript'],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(`job, ${message}`);
});

test('any text is read or refused with a reason', async () => {
  const pieces = fc.constantFrom(...'&g|$|a|=|(|)|1|:|*|,|/|!|\n| |\'|"|.|-|‘'.split('|'));
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: 'max' }), (parts) => {
      try {
        readNamelists(`&g ${parts.join('')}`);
      } catch (error) {
        expect(error).toBeInstanceOf(ContentFault);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
