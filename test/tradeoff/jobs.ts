/** A free form whose thickness binds, and whose limit on CM does not. */
export const WING = {
  name: 'Wing',
  shape: { family: 'cst', baseline: 'naca2412', order: 5 },
  points: [{ name: 'Cruise', cl: 0.4, re: 3e5, cm: { min: -0.3 } }],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.11 } },
  budget: { initial: 2, iterations: 2 },
};

/** A small grid, on which thinner is better. */
export const DIGITS = {
  name: 'Digits',
  shape: { family: 'naca4', m: { min: 1, max: 4, step: 1 }, p: 4, t: { min: 8, max: 16, step: 1 } },
  points: [{ name: 'Cruise', cl: 0.4, re: 1e6, ncrit: 5 }],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.12 } },
  budget: { initial: 3, iterations: 2 },
};
