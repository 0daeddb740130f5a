import { UserError } from '../errors.ts';
import { OUTLINE_STATIONS, outlineOf } from './outline.ts';
import { type NamedSection, type Section, STATIONS, type Surfaces } from './section.ts';
import { blankSurfaces } from './surfaces.ts';

/** In the digits' own units: camber in % c, its position in tenths of the chord, thickness in % c. */
export interface NacaDigits {
  m: number;
  p: number;
  t: number;
}

/** NACA Report 460's half thickness for a thickness of 1, with its open trailing edge. */
function halfThickness(x: number): number {
  return 5 * (0.2969 * Math.sqrt(x) - x * (0.126 + x * (0.3516 - x * (0.2843 - x * 0.1015))));
}

/** Thickness is added vertically, as XFOIL does, and not normal to the camber line. */
function fill(stations: Float64Array, { m, p, t }: NacaDigits, into: Surfaces): Surfaces {
  const crest = p / 10;
  for (let i = 0; i < stations.length; i++) {
    const x = stations[i];
    const fromCrest = (x - crest) / (x < crest ? crest : 1 - crest);
    const mean = (m / 100) * (1 - fromCrest * fromCrest);
    const half = (t / 100) * halfThickness(x);
    into.upper[i] = mean + half;
    into.lower[i] = mean - half;
  }
  return into;
}

export function nacaSection(digits: NacaDigits): Section {
  return outlineOf((into) => fill(OUTLINE_STATIONS, digits, into));
}

export function nacaSurfaces(digits: NacaDigits, into: Surfaces = blankSurfaces()): Surfaces {
  return fill(STATIONS, digits, into);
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

/** "naca2412", as a problem holds it, however the name was typed; null for any other text. */
export function plainNacaName(typed: string): string | null {
  return nacaDigits(typed) && `naca${typed.replace(/\D/g, '')}`;
}

export function nacaByName(name: string): NamedSection {
  const digits = nacaDigits(name);
  if (!digits) throw new UserError(`"${name}" is not a NACA four-digit name such as naca2412.`);
  if (digits.t === 0) {
    throw new UserError(`${nacaName(digits)} has no thickness: its last two digits must be 01 or more.`);
  }
  return { name: nacaName(digits), section: nacaSection(digits) };
}
