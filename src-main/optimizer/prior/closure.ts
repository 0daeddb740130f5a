/** Thwaites's pressure gradients at which the textbook's rates are corrected. */
export const KNOTS: number[] = [-0.25, -0.15, -0.09, -0.06, -0.03, 0, 0.03, 0.1];
export const TABLE = { from: KNOTS[0], to: KNOTS[KNOTS.length - 1], steps: 140 } as const;
export const SEPARATION_GRADIENT = 0.09;

/** Corrections to the rough boundary layer, fitted to XFOIL's transition points. */
export interface Tuning {
  /** Logarithms of factors, one for each knot, on the growth of waves and on how early it starts. */
  growth: number[];
  onset: number[];
  /** How far the profile trails the pressure gradient. */
  lag: number[];
  /** Further growth along the chord, in a thin layer, and once waves have grown. */
  boost: number[];
  /** How viscosity and compressibility change the angle that the section feels. */
  incidence: number[];
  /** How compressibility and the wake change the surface speed. */
  speed: number[];
}

/** A tuning with its rates tabulated by pressure gradient. */
export interface Closure extends Tuning {
  /** Growth per momentum thickness. */
  growthRates: Float64Array;
  /** The inverse of the momentum-thickness Reynolds number at which growth starts. */
  inverseOnsets: Float64Array;
}

/** Cebeci and Bradshaw's (1977) fit to Thwaites's table, carried past separation. */
function shapeFactor(gradient: number): number {
  if (gradient >= 0) return 2.61 - 3.75 * gradient + 5.24 * gradient ** 2;
  if (gradient >= -SEPARATION_GRADIENT) return 2.088 + 0.0731 / (gradient + 0.14);
  return 3.55 + 1.8 * Math.tanh(-12 * (gradient + SEPARATION_GRADIENT));
}

// This and the next are the envelope method of Drela and Giles (1987).
function growthRate(h: number): number {
  const perReynolds = 0.01 * Math.hypot(2.4 * h - 3.7 + 2.5 * Math.tanh(1.5 * h - 4.65), 0.5);
  return (perReynolds * ((0.058 * (h - 4) ** 2) / (h - 1) - 0.068 + (6.54 * h - 14.07) / h ** 2)) / 2;
}

function inverseOnset(h: number): number {
  const inverse = 1 / (h - 1);
  return 10 ** -((1.415 * inverse - 0.489) * Math.tanh(20 * inverse - 12.9) + 3.295 * inverse + 0.44);
}

function tabulate(ofShapeFactor: (h: number) => number, corrections: number[]): Float64Array {
  return Float64Array.from({ length: TABLE.steps + 2 }, (_, step) => {
    const gradient = TABLE.from + ((TABLE.to - TABLE.from) * step) / TABLE.steps;
    const knot = KNOTS.slice(0, -1).findLastIndex((start) => start <= gradient);
    const share = (gradient - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot]);
    return (
      ofShapeFactor(shapeFactor(gradient)) *
      Math.exp((1 - share) * corrections[knot] + share * corrections[knot + 1])
    );
  });
}

export function closureOf(tuning: Tuning): Closure {
  return {
    ...tuning,
    growthRates: tabulate(growthRate, tuning.growth),
    inverseOnsets: tabulate(inverseOnset, tuning.onset),
  };
}
