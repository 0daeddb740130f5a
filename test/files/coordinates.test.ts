import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { UserError } from '../../src-shared/errors.ts';
import { decodeText } from '../../src-shared/formats/text.ts';

const coarse = (digits) =>
  nacaSection(digits)
    .filter((_, index) => Math.abs(index - 122) % 4 === 2 || index === 122)
    .map((point) => point.map((value) => Number(value.toFixed(6))));
const section = coarse({ m: 4, p: 4, t: 12 });
const nose = section.findIndex(([x]) => x === 0);
const [upper, lower] = [section.slice(0, nose + 1).reverse(), section.slice(nose)];
const table = (points, row = (point) => point.map((value) => value.toFixed(6)).join(' ')) =>
  points.map(row).join('\n');
const moved = (move) => table(section.map(move));
const selig = `Wing root\n${table(section)}\n`;
const withLine = (line, text) =>
  selig
    .split('\n')
    .with(line - 1, text)
    .join('\n');
const read = (text) => readCoordinates(text, 'wing.dat');
const distance = (one, other) =>
  Math.max(...one.map(([x, y], i) => Math.hypot(x - other[i][0], y - other[i][1])));

describe('one section in many forms', () => {
  test.each([
    ['Selig', selig, ''],
    ['old Mac line ends', selig.replaceAll('\n', '\r'), ''],
    ['Lednicer', `Root\n${upper.length}. ${lower.length}.\n\n${table(upper)}\n\n${table(lower)}`, 'Joined'],
    ['named surfaces, lower first', `Lower\n${table(lower)}\nUpper\n${table(upper)}`, 'Reversed'],
    ['surfaces from the tail', `${table(upper.toReversed())}\n${table(lower.toReversed())}`, 'Joined'],
    ['x, upper, lower', table(upper.map(([x, y], i) => [x, y, lower[i][1]])), 'Joined'],
    ['surfaces side by side', table(upper.map((point, i) => [...point, ...lower[i]])), 'Joined'],
    ['MSES', `Root\n-2.0 3.0 -2.5 3.5\n${table(section)}`, ''],
    ['clockwise', table(section.toReversed()), 'Reversed'],
    ['starting at the nose', table([...lower, ...upper.toReversed()]), 'Started'],
    ['a closed blunt edge', table([[1, 0], ...section, [1, 0]]), 'blunt'],
    ['millimetres, off the origin', moved(([x, y]) => [40 + 250 * x, 250 * y - 30]), 'from 250 to 1'],
    ['nose to the right', moved(([x, y]) => [-x, y]), 'Mirrored'],
    ['y before x', moved(([x, y]) => [y, x]), 'second column'],
    ['CAD in the xz plane', moved(([x, y]) => [x, 12.5, y]), ''],
    ['numbered points', moved(([x, y], i) => [i + 1, x, y]), ''],
    ['labelled points', table(section, ([x, y], i) => `P${i},${x},${y}`), ''],
    [
      'Fortran exponents',
      table(section, (point) => point.map((v) => v.toExponential(6).replace('e', 'D')).join(' ')),
      '',
    ],
    ['units in the cells', table(section, ([x, y]) => `${x} m;${y} m`), ''],
    ['an estimate in brackets', withLine(2, `1.0 (${section[0][1]})`), ''],
    ['Fortran columns that touch', selig.replaceAll(' -', '-'), ''],
    ['decimal commas', `Flügel;\nx;y\n${table(section).replaceAll(' ', ';').replaceAll('.', ',')}\n;\n`, ''],
    [
      'quoted decimal commas',
      table(section, (point) => point.map((v) => `"${String(v).replace('.', ',')}"`).join()),
      '',
    ],
    ['trailing notes', `${selig}\n86 - finished in 1986\nThickness: 12,0 %`, 'Skipped'],
  ])('%s', (_, text, note) => {
    const result = read(text);
    expect(result.section).toHaveLength(section.length);
    expect(distance(result.section, section)).toBeLessThan(2e-6);
    if (note) expect(result.notes.join(' ')).toContain(note);
    else expect(result.notes).toEqual([]);
  });

  test('the name is the title, or else the file name', () => {
    expect(read(selig).name).toBe('Wing root');
    expect(read(withLine(1, '4412')).name).toBe('4412');
    expect(read(withLine(1, 'x (mm), y (mm)')).name).toBe('wing');
  });

  test('UTF-16 from a spreadsheet', () => {
    expect(read(decodeText(Buffer.from(`\uFEFF${selig}`, 'utf16le')))).toEqual(read(selig));
  });

  test('any chord, place, incidence and direction keep the thickness', { timeout: 30_000 }, async () => {
    const digits = fc.record({
      m: fc.integer({ min: 0, max: 9 }),
      p: fc.integer({ min: 2, max: 7 }),
      t: fc.integer({ min: 4, max: 30 }),
    });
    const pose = fc.tuple(
      fc.integer({ min: 1, max: 3000 }),
      fc.integer({ min: -500, max: 500 }),
      fc.constantFrom(0, -8, 5, 12),
      fc.boolean(),
    );
    const keepsThickness = (naca, [chord, shift, degrees, reversed]) => {
      const [cos, sin] = [Math.cos, Math.sin].map((part) => chord * part((degrees * Math.PI) / 180));
      const points = nacaSection(naca).map(([x, y]) => [
        shift + x * cos - y * sin,
        shift + x * sin + y * cos,
      ]);
      const { thickness } = measureShape(
        surfacesOf(read(table(reversed ? points.toReversed() : points)).section),
      );
      expect(Math.abs(thickness - naca.t / 100)).toBeLessThan(0.001);
    };
    await fc.assert(fc.property(digits, pose, keepsThickness), { seed: 1, numRuns: 100 });
  });
});

describe('refusals name the cause', () => {
  test.each([
    ['', 'is empty'],
    ['PK\u0003\u0004\0\0', 'not a text file'],
    ['Dear all,\nsee the attachment', 'no coordinates'],
    [table(upper), 'only one surface'],
    [table(section.slice(0, -8)), 'cut short'],
    [`Root\n32. 32.\n${table(upper)}\n${table(lower.slice(0, -2))}`, 'line 2: it announces 32 + 32'],
    [moved(([x, y], i) => [x, i > nose ? y + 0.4 * x * (1 - x) : y]), 'cross'],
    [table([...upper.toReversed(), ...upper.slice(1)]), 'no thickness'],
    [`${selig}999.0 999.0\n${moved(([x, y]) => [1 + x / 4, y / 4])}`, 'second element'],
    [`${selig}${table(section)}`, 'doubles back'],
    [`alpha CL CD\n${table(upper.map(([x, y], i) => [i, x, y]))}`, 'polar'],
    [selig.replace(/-(\S+)/g, '($1)'), 'may mean a negative number'],
    [withLine(12, '0.7O 0.05'), 'line 12: expected 2 numbers'],
    [withLine(2, '#DIV/0! 0.00126'), 'line 2: expected 2 numbers'],
    [withLine(2, '1.000000 NaN'), 'line 2: expected 2 numbers'],
    [`${selig}0.99`, 'expected 2 numbers'],
    [withLine(16, `${section[14][0]} 0.8`), 'line 16: this point lies far off'],
    ['0 0\n'.repeat(20_001), '20000 points'],
    ['\n'.repeat(200_000).concat('x'), 'limit of 100000 lines'],
    ['1'.repeat(3e6), 'limit of 2 MB'],
  ])('case %#', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  test('a damaged file is refused plainly, or gives a sound outline', { timeout: 30_000 }, async () => {
    const junk = fc.oneof(
      fc.string({ maxLength: 6 }),
      fc.constantFrom('\n', ',', '-', 'e9', '999 999\n', '1e308', '\n0 0\n'),
    );
    const edits = fc.array(fc.tuple(fc.nat(selig.length), fc.oneof(fc.nat(8), fc.nat(1200)), junk), {
      maxLength: 4,
    });
    const isSoundOrRefused = (changes) => {
      const text = changes.reduce((so, [at, cut, put]) => so.slice(0, at) + put + so.slice(at + cut), selig);
      try {
        return read(text).section.every(([x, y]) => x > -0.01 && x < 1.05 && Math.abs(y) < 1);
      } catch (error) {
        return error instanceof UserError;
      }
    };
    await fc.assert(fc.property(edits, isSoundOrRefused), { seed: 2, numRuns: 1500 });
  });
});
