import { isEqual } from 'es-toolkit';
import { UserError } from '../errors.ts';
import { tidy } from '../formats/numbers.ts';
import { quoted } from '../formats/text.ts';

/** The powers of length, mass and time. */
type Dimension = [number, number, number];

const DIMENSIONS = {
  'a plain number or a ratio of like units': [0, 0, 0],
  'a length': [1, 0, 0],
  'a speed': [1, 0, -1],
  'a mass for each area': [-2, 1, 0],
} satisfies Record<string, Dimension>;

/** In SI units. */
interface Amount {
  value: number;
  dimension: Dimension;
}

function unitsOf(dimension: Dimension, sizes: Record<string, number>): [string, Amount][] {
  return Object.entries(sizes).map(([name, value]) => [name, { value, dimension }]);
}

const UNITS = new Map([
  ...unitsOf([0, 0, 0], { '%': 0.01, '°': 1, deg: 1, pi: Math.PI }),
  ...unitsOf([1, 0, 0], { mm: 0.001, cm: 0.01, dm: 0.1, m: 1, km: 1000, in: 0.0254, ft: 0.3048 }),
  ...unitsOf([0, 1, 0], { g: 0.001, kg: 1, oz: 0.028349523125, lb: 0.45359237 }),
  ...unitsOf([0, 0, 1], { s: 1, min: 60, h: 3600 }),
  ...unitsOf([1, 0, -1], { kn: 1852 / 3600, mph: 0.44704 }),
  // In radians, so that times a radius it is a speed.
  ...unitsOf([0, 0, -1], { rpm: Math.PI / 30 }),
]);
export const UNIT_NAMES = [...UNITS.keys()];

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]+|\S/gi;
const SPELLINGS: [RegExp, string][] = [
  [/[−–]/g, '-'],
  [/[×·]/g, '*'],
  [/²/g, '^2'],
  [/% ?c\b/g, '%'],
  // In "3/8 in" the unit belongs to the whole fraction.
  [/(?<![\w.^])(\d+\/\d+)(?= ?[a-z]{2})/g, '($1)'],
];
/** More than any section is built to, and few enough to read on the form. */
const DIGITS = 4;

function power({ value, dimension }: Amount, exponent: number): Amount {
  return { value: value ** exponent, dimension: dimension.map((each) => each * exponent + 0) as Dimension };
}

function times(one: Amount, other: Amount): Amount {
  const dimension = one.dimension.map((each, place) => each + other.dimension[place]) as Dimension;
  return { value: one.value * other.value, dimension };
}

/** Works out a sum with units, such as "9 mm / 180 mm" or "900 g / (2 m * 8 in)", in SI units. */
export function workOut(
  text: string,
  kind: keyof typeof DIMENSIONS = 'a plain number or a ratio of like units',
): number {
  const spelt = SPELLINGS.reduce((each, [written, meant]) => each.replace(written, meant), text);
  const tokens: string[] = spelt.match(TOKEN) ?? [];
  const fault = (why: string): UserError => new UserError(`${quoted(text)} ${why}.`);
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());

  function atom(): Amount {
    if (take('sqrt')) return power(atom(), 0.5);
    if (take('-')) return times({ value: -1, dimension: [0, 0, 0] }, raised());
    if (take('+')) return raised();
    if (take('(')) {
      const inner = sum();
      if (take(')')) return inner;
      throw fault('lacks a closing bracket');
    }
    const token = tokens.shift();
    if (token === undefined) throw fault('lacks a number');
    const amount = /\d/.test(token)
      ? { value: Number(token), dimension: [0, 0, 0] as Dimension }
      : UNITS.get(token);
    if (amount) return amount;
    throw fault(`has ${quoted(token)}, which is no number and none of the units ${UNIT_NAMES.join(', ')}`);
  }

  function raised(): Amount {
    const base = atom();
    return take('^') ? power(base, atom().value) : base;
  }

  /** A unit binds to its number before any division. */
  function measured(): Amount {
    let amount = raised();
    while (/^[\p{L}%°]/u.test(tokens[0] ?? '')) amount = times(amount, raised());
    return amount;
  }

  function product(): Amount {
    let amount = measured();
    while (tokens[0] === '*' || tokens[0] === '/') {
      const exponent = tokens.shift() === '*' ? 1 : -1;
      amount = times(amount, power(measured(), exponent));
    }
    return amount;
  }

  function sum(): Amount {
    let { value, dimension } = product();
    // The sign stays with the term that follows.
    while (tokens[0] === '+' || tokens[0] === '-') {
      const term = product();
      if (!isEqual(term.dimension, dimension)) throw fault('adds unlike units');
      value += term.value;
    }
    return { value, dimension };
  }

  const { value, dimension } = sum();
  if (tokens.length > 0) throw fault(`cannot be read from ${quoted(tokens[0])} on`);
  if (!isEqual(dimension, DIMENSIONS[kind])) throw fault(`has the wrong units for ${kind}`);
  if (!Number.isFinite(value)) throw fault('comes to no number');
  // A number that stands alone is kept as it was given.
  return value === Number(text) ? value : tidy(value, DIGITS);
}
