type Span = [least: number, most: number];

/** How far a random search may go. Each search draws its own values from these spans. */
export interface Latitude {
  /** How far a CST weight may move. */
  reach: number;
  evaluations: Span;
  /** The price of wiggles in a surface. */
  fairing: Span;
  /** The least depth: at the nose as a share of the start's, and elsewhere as a share of a wedge's. */
  nose: Span;
  wedge: Span;
  /** The upper surface's greatest curvature near the tail, in 1 / chord. */
  hook: Span;
  /** A limit on the least Cp, as a share of the start's. */
  suction: Span;
}

export const MODEST: Latitude = {
  reach: 0.35,
  evaluations: [12, 60],
  fairing: [1e3, 6e4],
  nose: [0.5, 0.9],
  wedge: [0.25, 1.2],
  hook: [0.5, 3],
  suction: [0.6, 1],
};

/** Out to sharp noses, cusped tails and flat rooftops. */
export const BOLD: Latitude = {
  reach: 0.6,
  evaluations: [15, 100],
  fairing: [4e2, 5e4],
  nose: [0.25, 0.8],
  wedge: [0.1, 0.9],
  hook: [0.7, 6],
  suction: [0.35, 0.9],
};
