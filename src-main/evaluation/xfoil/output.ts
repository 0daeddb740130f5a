import { type Coefficients, coefficientsSchema, type Pressure } from '../../../src-shared/flow.ts';

export const SOLVE_START = 'Solving BL system';
const PROMPT = 'c>';
/** XFOIL's own test of convergence, on the root mean square of the last Newton step. */
const CONVERGED_RMS = 1e-4;

/** XFOIL never recovers from this, and often loops for ever soon after. */
export const DIVERGED = /(?:rms:|CD =) *[+-]?(?:NaN|Inf)/;
export const NOT_CONVERGED = /VISCAL: +Convergence failed/;

/** One solve's coefficients, or why it gave none. Nothing follows a `final` one. */
type Reading = (Coefficients & { cdp?: number }) | { cause: string; final?: true };

function lastField(text: string, label: RegExp): string {
  return [...text.matchAll(label)].at(-1)?.[1] ?? '';
}

/** Stricter than `Number`, which reads an empty field as 0. */
function fortranNumber(field: string): number {
  return /^[+-]?\d*\.\d+(?:E[+-]\d+)?$/.test(field) ? Number(field) : Number.NaN;
}

function readSolve(text: string): Reading {
  if (NOT_CONVERGED.test(text)) return { cause: 'XFOIL did not converge' };
  const fields = {
    alpha: lastField(text, / a = *(\S*)/g),
    cl: lastField(text, / CL = *(\S*)/g),
    cd: lastField(text, / CD = *(\S*)/g),
    cm: lastField(text, / Cm = *(\S*)/g),
    transitionTop: lastField(text, /Side 1 +\w+ +transition at x\/c = *(\S*)/g),
    transitionBottom: lastField(text, /Side 2 +\w+ +transition at x\/c = *(\S*)/g),
  };
  const entries = Object.entries(fields);
  if (entries.some(([, field]) => field.includes('*'))) {
    return { cause: 'XFOIL printed asterisks in place of a number' };
  }
  const parsed = coefficientsSchema.safeParse(
    Object.fromEntries(entries.map(([name, field]) => [name, fortranNumber(field)])),
  );
  const settled = fortranNumber(lastField(text, /rms: *(\S*)/g)) <= CONVERGED_RMS;
  if (!parsed.success || !settled) return { cause: 'XFOIL printed no usable result' };
  const cdp = fortranNumber(lastField(text, / CDp = *(\S*)/g));
  return { ...parsed.data, ...(Number.isFinite(cdp) && { cdp }) };
}

/**
 * A reading for each solve that ran to its end, in order. Whatever follows a divergence is ignored,
 * so the answer does not depend on how soon the process was stopped.
 */
export function readSolves(output: string): Reading[] {
  const readings: Reading[] = [];
  for (const text of output.split(SOLVE_START).slice(1)) {
    if (DIVERGED.test(text)) return [...readings, { cause: 'XFOIL diverged', final: true }];
    if (!text.includes(PROMPT) && !NOT_CONVERGED.test(text)) break;
    readings.push(readSolve(text));
  }
  return readings;
}

export function readVersion(output: string): string | null {
  return /XFOIL +Version +([\w.]{1,20})/.exec(output)?.[1] ?? null;
}

/**
 * Reads a `CPWR` file. Some builds put y between x and Cp, and the section's name above. Their columns
 * are so narrow that a Cp of -10 or less follows y with no space.
 */
export function readPressure(text: string): Pressure | null {
  const rows = text
    .slice(text.indexOf('#'))
    .trim()
    .split('\n')
    .slice(1)
    .map((line) =>
      line
        .trim()
        .split(/\s+|(?<=\d)(?=-)/)
        .map(fortranNumber),
    );
  if (rows.length === 0 || !rows.every((row) => row.length > 1 && row.every(Number.isFinite))) return null;
  return { x: rows.map((row) => row[0]), cp: rows.map((row) => row[row.length - 1]) };
}

/** The boundary layer at one panel node. Lengths are in chords, and the speed is in freestream speeds. */
export interface LayerNode {
  x: number;
  /** Positive from the stagnation point over the upper surface, and negative under the lower. */
  speed: number;
  momentumThickness: number;
  friction: number;
  shapeFactor: number;
}

/** Reads a `DUMP` file's first `panels` rows, which go round the section. The wake follows them. */
export function readLayer(text: string, panels: number): LayerNode[] {
  return text
    .split('\n')
    .slice(1, 1 + panels)
    .map((line) => {
      const [, x, , speed, , momentumThickness, friction, shapeFactor] = line
        .trim()
        .split(/\s+/, 8)
        .map(Number);
      return { x, speed, momentumThickness, friction, shapeFactor };
    });
}
