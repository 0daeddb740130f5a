/** Every design is thinner and flatter than the baseline, so it has less drag, and loses lift and stall. */
export const THINNED = {
  name: 'Thinned',
  shape: { family: 'naca4', m: { min: 1, max: 2 }, p: 4, t: { min: 8, max: 10 }, baseline: 'naca4415' },
  points: [{ name: 'Cruise', alpha: 3, re: 5e5 }],
  objective: 'min-drag',
  budget: { initial: 2, iterations: 2 },
};
