import { scaleLinear } from 'd3-scale';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Figure, framed, GAP, namedAxis } from '../../src-shared/figure/figure.ts';
import { CHARACTER_WIDTH, frameOf, ticksOf, wrapped } from '../../src-shared/figure/frame.ts';
import { figureSvg, legend } from '../../src-shared/figure/svg.ts';

/** Leaves a frame of 100 by 100 pixels. */
const SIZE = { width: 172, height: 140 };
const square = (parts: Partial<Figure>): Figure => ({
  label: 'A figure',
  x: { title: 'x', span: [0, 10] },
  y: { title: 'y', span: [0, 10] },
  series: [],
  ...parts,
});
const drawn = (parts: Partial<Figure>) => String(figureSvg(square(parts), SIZE));

test('a label is wrapped to its room, between words where it can be, and loses no character', async () => {
  expect(wrapped('Cycle-3 with Sobol starts', 12 * CHARACTER_WIDTH)).toEqual([
    'Cycle-3 with',
    'Sobol starts',
  ]);
  const labels = fc.string({
    unit: fc.constantFrom('a', 'b', 'c', '𝛂', '(', ' ', '\n'),
    maxLength: 200,
    size: 'max',
  });
  await fc.assert(
    fc.property(labels, fc.integer({ min: 1, max: 40 }), (label, room) => {
      const lines = wrapped(label, room * CHARACTER_WIDTH);
      expect(lines.join('').replace(/\s/g, '')).toBe(label.replace(/\s/g, ''));
      expect(lines.filter((line) => [...line].length > room)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('a band reaches from edge to edge, and does not stretch the axes', () => {
  const band = [
    [-Infinity, 2],
    [Infinity, 2],
    [Infinity, 6],
    [-Infinity, 6],
  ] as const;
  const series = [{ color: 'region', fill: 0.1, points: band }] as const;
  expect(drawn({ series })).toContain('d="M0,80L100,80L100,40L0,40"');
  const line = {
    color: 'best',
    points: [
      [1, 3],
      [2, 4],
    ],
  } as const;
  const spanWith = (all) => framed(square({ x: { title: 'x' }, series: all })).x.span;
  expect(spanWith([...series, line])).toEqual(spanWith([line]));
});

test('a line breaks at a gap', () => {
  const points = [[0, 0], [1, 1], GAP, [3, 3], [4, 4]];
  expect(drawn({ series: [{ color: 'best', points }] })).toContain('d="M0,100L10,90M30,70L40,60"');
});

test('framed on a part of a field, it draws cells up to the frame, and only the marks within it', () => {
  const svg = drawn({
    x: { title: 'x', span: [4, 6] },
    field: { name: 'f', color: 'accent', x: [0, 10], y: [5], values: [[0, 1]], span: [0, 1] },
    series: [
      {
        name: 'm',
        color: 'best',
        mark: 'dot',
        points: [
          [1, 5],
          [5, 5],
        ],
      },
    ],
  });
  expect(svg).toContain('d="M0 100H50V0H0z" opacity="0.05"');
  expect(svg).toContain('d="M50 100H100V0H50z" opacity="0.75"');
  expect(svg.match(/data-kind="m" d="([^"]*)"/)?.[1].match(/M\d+ \d+/g)).toEqual(['M50 50']);
});

test('a true aspect holds in a box of any shape, and all of both spans is in view', async () => {
  const side = fc.integer({ min: 100, max: 2000 });
  const figure = framed(square({ y: { title: 'y', span: [-1, 2] }, trueAspect: true }));
  await fc.assert(
    fc.property(side, side, (width, height) => {
      const { x, y, ...frame } = frameOf(figure, { width, height });
      expect(x(1) - x(0)).toBeCloseTo(y(0) - y(1));
      expect(frame.left + x(10)).toBeLessThan(width);
      expect(Math.min(y(2), frame.height - y(-1))).toBeGreaterThan(-1e-9);
    }),
    { seed: 1 },
  );
});

test('every label stays text', () => {
  const words = '"><b>';
  const series = [{ name: words, caption: words, color: 0, points: [[1, 0]] }];
  const svg = drawn({ label: words, x: { title: words }, y: namedAxis(words, [words]), series });
  expect(svg + legend(series)).not.toContain('<b>');
  expect(svg).toContain('&lt;b&gt;</text>');
});

test('long labels get fewer ticks than short ones in the same room', () => {
  const over = (span: number[]) => ticksOf({ title: '' }, scaleLinear(span, [0, 215]), 70);
  expect([over([0.00374, 0.00615]), over([3.74, 6.15])]).toEqual([
    [0.004, 0.005, 0.006],
    [4, 4.5, 5, 5.5, 6],
  ]);
});
