export interface Spread {
  mean: number;
  /** The least, the three quartiles and the greatest. */
  quartiles: number[];
}
