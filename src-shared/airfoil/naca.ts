import { UserError } from '../errors.ts';
import { OUTLINE_STATIONS, outlineOf } from './outline.ts';
import { type NamedSection, type Section, STATIONS, type Surfaces } from './section.ts';
import { blankSurfaces } from './surfaces.ts';

/** In the digits' own units: camber in % c, its position in tenths of the chord, thickness in % c. */
export interface NacaDigits {
  m: number;
  p: number;
  t: number;
  /** As a fraction of the chord, in place of the series' own. */
  trailingEdgeGap?: number;
}

/** NACA Report 460's half thickness for a thickness of 1, with its open trailing edge. */
function halfThickness(x: number): number {
  return 5 * (0.2969 * Math.sqrt(x) - x * (0.126 + x * (0.3516 - x * (0.2843 - x * 0.1015))));
}

type MeanLine = (x: number) => number;

function fourDigitLine({ m, p }: NacaDigits): MeanLine {
  const crest = p / 10;
  return (x) => {
    const fromCrest = (x - crest) / (x < crest ? crest : 1 - crest);
    return (m / 100) * (1 - fromCrest * fromCrest);
  };
}

/** NACA Report 537's mean lines for a first digit of 2, by the second and third. A third of 1 is reflexed. */
const FIVE_DIGIT_LINES: Record<string, [joint: number, front: number, rearShare: number]> = {
  10: [0.058, 361.4, 0],
  20: [0.126, 51.64, 0],
  30: [0.2025, 15.957, 0],
  40: [0.29, 6.643, 0],
  50: [0.391, 3.23, 0],
  21: [0.13, 51.99, 0.000764],
  31: [0.217, 15.793, 0.00677],
  41: [0.318, 6.52, 0.0303],
  51: [0.441, 3.191, 0.1355],
};

function fiveDigitLine(digits: string): MeanLine {
  const line = FIVE_DIGIT_LINES[digits.slice(1, 3)];
  if (!line) {
    throw new UserError(
      `NACA ${digits} has no mean line: its second and third digits must be one of ${Object.keys(FIVE_DIGIT_LINES).join(', ')}.`,
    );
  }
  const [joint, front, rearShare] = line;
  const height = (Number(digits[0]) / 2) * (front / 6);
  return (x) =>
    height *
    ((x < joint ? 1 : rearShare) * (x - joint) ** 3 -
      rearShare * (1 - joint) ** 3 * x +
      joint ** 3 * (1 - x));
}

/** Thickness is added vertically, as XFOIL does. Another gap changes the quartic term, as is usual. */
function fill(
  stations: Float64Array,
  meanLine: MeanLine,
  { t, trailingEdgeGap }: Omit<NacaDigits, 'm' | 'p'>,
  into: Surfaces,
): Surfaces {
  const opening = trailingEdgeGap === undefined ? 0 : trailingEdgeGap / 2 - (t / 100) * halfThickness(1);
  for (let i = 0; i < stations.length; i++) {
    const x = stations[i];
    const mean = meanLine(x);
    const half = (t / 100) * halfThickness(x) + opening * x * x * x * x;
    into.upper[i] = mean + half;
    into.lower[i] = mean - half;
  }
  return into;
}

export function nacaSection(digits: NacaDigits): Section {
  return outlineOf((into) => nacaSurfaces(digits, into, OUTLINE_STATIONS));
}

export function nacaSurfaces(digits: NacaDigits, into = blankSurfaces(), stations = STATIONS): Surfaces {
  return fill(stations, fourDigitLine(digits), digits, into);
}

/** "NACA 6409", or "NACA (5.5)(4)(9.25)" where the digits are not whole. */
export function nacaName({ m, p, t }: NacaDigits): string {
  if ([m, p, t].every(Number.isInteger)) return `NACA ${m}${p}${String(t).padStart(2, '0')}`;
  return `NACA ${[m, p, t].map((digit) => `(${Number(digit.toFixed(2))})`).join('')}`;
}

/** Reads "naca2412" or "NACA 2412"; null for any other text. */
export function nacaDigits(name: string): NacaDigits | null {
  const match = /^naca[ _-]?(\d)(\d)(\d\d)$/i.exec(name.trim());
  return match && { m: Number(match[1]), p: Number(match[2]), t: Number(match[3]) };
}

/** "naca2412" or "naca23012", as a problem holds it, however the name was typed; null for any other text. */
export function plainNacaName(typed: string): string | null {
  const match = /^naca[ _-]?(\d{4,5})$/i.exec(typed.trim());
  return match && `naca${match[1]}`;
}

export function nacaByName(typed: string): NamedSection {
  const digits = plainNacaName(typed)?.slice('naca'.length);
  if (!digits) throw new UserError(`"${typed}" is not a NACA name such as naca2412 or naca23012.`);
  const [name, t] = [`NACA ${digits}`, Number(digits.slice(-2))];
  if (t === 0) throw new UserError(`${name} has no thickness: its last two digits must be 01 or more.`);
  const four = nacaDigits(typed);
  const meanLine = four ? fourDigitLine(four) : fiveDigitLine(digits);
  return { name, section: outlineOf((into) => fill(OUTLINE_STATIONS, meanLine, { t }, into)) };
}
