import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { exportSection } from '../../src-shared/formats/export-section.ts';

const sparse = (digits) => nacaSection(digits).filter((_, index) => index % 2 === 0);
const section = sparse({ m: 3, p: 4, t: 15 });
const nose = section.findIndex(([x]) => x === 0);
const [upper, lower] = [section.slice(0, nose + 1).reverse(), section.slice(nose)];
const rows = (points, separator = ' ') =>
  points.map((point) => point.map((value) => value.toFixed(6)).join(separator)).join('\n');
const stations = (cells) => rows(upper.map(([x, y], i) => cells(x, (y + lower[i][1]) / 2, y - lower[i][1])));
const read = (text) => readCoordinates(text, 'foil.txt');
const measured = (text) => measureShape(surfacesOf(read(text).section));
const millimetres = section.map(([x, y]) => [150 * x, 150 * y]);

const plotter = `Name,Rib 3415\nChord(mm),150\nPitch(deg),0\n,\nAirfoil surface,\nX(mm),Y(mm)\n${rows(millimetres, ',')}
,\nCamber line,\nX(mm),Y(mm)\n0.0,0.0\n60.0,4.5\n150.0,0.0\n,\nChord line,\nX(mm),Y(mm)\n0.0,0.0\n150.0,0.0\n`;
const aeroDyn = `${section.length + 1} NumCoords ! with the reference\n! x/c y/c\n0.25 0\n! shape\n${rows(section)}\n`;
const openVsp = (flag, ...surfaces) =>
  `RIB GEOM AIRFOIL FILE\nRib 3415\n${flag}\tSym Flag (0 - No, 1 - Yes)\n${surfaces
    .map(({ length }, side) => `${length}\tNum Pnts ${side ? 'Lower' : 'Upper'}\n`)
    .join('')}${surfaces.map((surface) => rows(surface)).join('\n\n')}\n`;

describe('NACA 3415 as programs and people lay it out', () => {
  test.each([
    ['camber and half thickness', `x yc yt\n${stations((x, c, t) => [x, c, t / 2])}`, 'half thickness'],
    ['whole thickness first', `X (%);Thickness;Mean line\n${stations((x, c, t) => [x, t, c])}`, 'whole'],
    ['an unnamed station', `pos camber half_thickness\n${stations((x, c, t) => [x, c, t / 2])}`, 'half'],
    [
      'a title on thickness',
      `camber 3, thickness 15\n${stations((x, c, t) => [x, c + t / 2, c - t / 2])}`,
      'heights',
    ],
    ['airfoiltools', plotter, 'camber and chord lines'],
    ['airfoiltools through a spreadsheet', plotter.replaceAll(',', ';').replaceAll('.', ','), 'camber and'],
    ['airfoiltools with a column of remarks', plotter.replaceAll('\n', ',checked\n'), 'camber and'],
    ['AeroDyn', aeroDyn, 'reference point on line 3'],
    [
      'AeroDyn with polars',
      `1 NonDimArea\n${aeroDyn}1 NumTabs\n! Alpha Cl Cd\n${rows(upper.map(([x, y]) => [x, y, y]))}`,
      'polars',
    ],
    ['OpenVSP', openVsp(0, upper, lower), 'Joined'],
    ['a note that starts with a number', `${rows(section)}\nFlown at about\n300,000 in May`, 'Skipped'],
    ['a note that ends in a pair of numbers', `${rows(section)}\nDrawn on\n12 1998`, 'Skipped'],
    [
      'a surface that stops at 99 %',
      rows(
        [...section.filter(([x], i) => i < nose || x < 0.985), [0.99, -0.002]].toSpliced(
          -1,
          0,
          [0.988, -0.0021],
        ),
      ),
      '99.0 %',
    ],
  ])('%s', (_, text, note) => {
    expect(measured(text)).toMatchObject({
      thickness: expect.closeTo(0.15, 3),
      camber: expect.closeTo(0.03, 2.5),
    });
    expect(read(text).notes.join(' ')).toContain(note);
  });

  test('the name comes from where the program puts it', () => {
    expect([plotter, openVsp(0, upper, lower), aeroDyn].map((text) => read(text).name)).toEqual([
      'Rib 3415',
      'Rib 3415',
      'foil',
    ]);
  });

  test.each([
    ['OpenVSP', (half) => openVsp(1, half)],
    ['a table of half thickness', (half) => `x/c, half-thickness\n${rows(half, ',')}`],
  ])('a symmetric section from %s', (_, layout) => {
    const text = layout(
      sparse({ m: 0, p: 4, t: 9 })
        .slice(nose)
        .map(([x, y]) => [x, -y]),
    );
    expect(measured(text)).toMatchObject({
      thickness: expect.closeTo(0.09, 3),
      camber: expect.closeTo(0, 6),
    });
  });

  test.each([
    [aeroDyn.replace('0.25 0\n', ''), `line 1: it announces ${section.length + 1} points`],
    ['@"shape.txt" NumCoords\n1 NumTabs\n0 0.1 0.01', 'holds no outline'],
    [openVsp(1, upper).replace(/.*\n$/, ''), `it announces ${upper.length} points`],
    [`x camber thickness slope\n${stations((x, c, t) => [x, c, t, c])}`, 'what each column holds'],
    ['Rib\nTop Start\n0 0\n0 0.1\n1 0\nTop End\nBottom Start\n0 0\n', '"Bottom End"'],
    ['Rib\nTop Start\n0 0\n0 O.1\n1 0\nTop End\n', 'line 4: expected 2 numbers'],
    ['{"upper": {"px": [0, 0, 1], "py": [0, 0.1]}}', 'of one length'],
  ])('refusal %#', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});

describe("Xoptfoil2's shapes", () => {
  // With these control points x = u² and y = 0.4 u (1 - u), which is 0.1 high at a quarter of the chord.
  const bezier = 'Arc\nTop Start\n0 0\n0 0.2\n1 0\nTop End\nBottom Start\n0 0\n0 -0.1\n1 0\nBottom End\n';

  test('Bézier curves, and not their polygon', () => {
    expect(read(bezier).name).toBe('Arc');
    expect(measured(bezier)).toMatchObject({
      thickness: expect.closeTo(0.15, 4),
      thicknessPosition: expect.closeTo(0.25, 2),
    });
  });

  test('B-splines', () => {
    // Degree 4 with one inner knot. There, the four middle control points weigh 1/8, 3/8, 3/8 and 1/8.
    const px = [0, 0, 0.2, 0.5, 0.8, 1];
    const py = [0, 0.02, 0.08, 0.06, 0.03, 0];
    const { name, section } = read(
      JSON.stringify({ name: 'Six', upper: { px, py }, lower: { px, py: py.map((y) => -y) } }, null, 2),
    );
    const atKnot = ([, a, b, c, d]) => (a + 3 * b + 3 * c + d) / 8;
    const place = section.findIndex(([x]) => x < atKnot(px));
    const [[x0, y0], [x1, y1]] = section.slice(place - 1);
    expect(name).toBe('Six');
    expect(y0 + ((y1 - y0) * (atKnot(px) - x0)) / (x1 - x0)).toBeCloseTo(atKnot(py), 4);
  });

  test('bumps on a seed', () => {
    const [[top], [bottom]] = [upper[30], lower[40]];
    const blocks = `Top Start\n0.01 ${top} 2\nTop End\nBottom Start\n-0.004 ${bottom} 1\nBottom End`;
    const { name, section: bumped } = read(`Bumped\n${blocks}\nSeedfoil Start\nSeed\n${rows(section)}`);
    expect(name).toBe('Bumped');
    expect(bumped[nose - 30][1] - upper[30][1]).toBeCloseTo(0.01, 5);
    expect(bumped[nose + 40][1] - lower[40][1]).toBeCloseTo(-0.004, 5);
  });
});

describe('words on a row', () => {
  const lines = rows(section).split('\n');
  const edited = (place, edit) => lines.with(place, edit(lines.at(place))).join('\n');

  test('never drop it', async () => {
    const place = fc.oneof(fc.constantFrom(0, 1, nose, -2, -1), fc.nat(lines.length - 1));
    const words = fc.constantFrom('TE', 'trailing edge', 'upper:', '"P1"');
    const keepsEveryRow = (at, label, leads, title) => {
      const result = read(title + edited(at, (line) => (leads ? `${label} ${line}` : `${line} ${label}`)));
      expect(result.section).toEqual(read(rows(section)).section);
      expect(result.notes).toEqual([expect.stringContaining('left out the words')]);
    };
    await fc.assert(fc.property(place, words, fc.boolean(), fc.constantFrom('', 'Rib\n'), keepsEveryRow), {
      seed: 3,
    });
  });

  test.each(['1.000000 missing', 'one 0.001575', 'TE 1.000000', 'TE 1.000000 0.1575'])(
    '%j is no title',
    (row) => {
      expect(() => read(edited(0, () => row))).toThrow('line 1: expected 2 numbers');
      expect(() => read(edited(-1, () => row))).toThrow(`line ${lines.length}: expected 2 numbers`);
    },
  );

  test.each(['Wing 2 3', 'Rib 150 4', 'Version 1.0', '12.5% Joukowski', 'Low CD at CL 0.6 12'])(
    '%j is a title',
    (title) => {
      for (const points of [section, millimetres]) {
        expect(read(`${title}\n${rows(points)}`)).toMatchObject({
          name: title,
          section: { length: section.length },
        });
      }
    },
  );
});

describe('axes', () => {
  const tilted = (chord, degrees, title = '') => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => chord * part((degrees * Math.PI) / 180));
    // Without the nose point, as in Eppler's tables.
    const points = section.toSpliced(nose, 1).map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
    return read(`${title}\n${rows(points)}`);
  };

  test.each([0.6, -1.1, 4])('a rib drawn at %d° is levelled', (degrees) => {
    const { section: level, notes } = tilted(180, degrees);
    expect(notes[0]).toContain(`Turned the outline by ${Math.abs(degrees).toFixed(1)}°`);
    expect(level[20][1]).toBeCloseTo(section[20][1], 3);
  });

  test('a title that only speaks of a flap does not keep a tilt', () => {
    expect(tilted(1, 3, 'Tip rib, ahead of the flap').notes[0]).toContain('Turned the outline by 3.0°');
  });

  test('a table of unit chord keeps a small tilt, and says so', () => {
    const { section: kept, notes } = tilted(1, 1);
    expect(notes[0]).toContain('1.0° nose up');
    expect(kept[0][1]).toBeLessThan(-0.015);
  });

  test('a saved section comes back point for point, whatever its flap', async () => {
    const digits = fc.record({
      m: fc.nat(8),
      p: fc.integer({ min: 2, max: 6 }),
      t: fc.integer({ min: 6, max: 24 }),
    });
    const flap = fc.record({
      hinge: fc.integer({ min: 50, max: 95 }).map((percent) => percent / 100),
      angle: fc.integer({ min: -30, max: 45 }).filter(Boolean),
    });
    const comesBack = (naca, setting, format) => {
      const flapped = deflectFlap(nacaSection(naca), setting);
      const again = read(
        exportSection({ name: 'Wing 3 Slow flap 6 down', section: flapped }, format).text,
      ).section;
      expect(again.flat()).toEqual(flapped.flat().map((value) => expect.closeTo(value, 6)));
    };
    await fc.assert(fc.property(digits, flap, fc.constantFrom('dat', 'csv'), comesBack), {
      seed: 4,
      numRuns: 200,
    });
  });
});
