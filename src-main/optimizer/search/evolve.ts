import { gaussian, type Random } from '../../../src-shared/random.ts';
import type { Domain, Site } from '../domain.ts';
import { dot } from '../gp/cholesky.ts';

/** What a search maximizes. Null marks a site that is out of bounds. */
export type Merit = (site: Site) => number | null;

export interface Evolution {
  /** The first step's size along each axis of the unit cube. */
  step: number;
  trials: number;
  random: Random;
}

const TARGET_SUCCESS = 2 / 11;
const SMALLEST_STEP = 1e-4;
const LARGEST_STEP = 0.5;

/**
 * The (1+1)-CMA-ES with active constraint handling (Arnold and Hansen, 2012). It learns which
 * directions leave the bounds and shortens its steps along them, so it can slide along a limit.
 * Both paths are kept in the space of the normal draws, which spares inverting the factor.
 */
export function evolve(domain: Domain, merit: Merit, start: Site, { step, trials, random }: Evolution): Site {
  const size = domain.dimensions;
  const factor = Array.from({ length: size }, (_, row) => {
    const values = new Float64Array(size);
    values[row] = 1;
    return values;
  });
  const draw = new Float64Array(size);
  const successPath = new Float64Array(size);
  const boundaryPath = new Float64Array(size);
  const pathRate = 2 / (size + 2);
  const learningRate = 2 / (size ** 2 + 6);
  let [site, value] = [start, merit(start) ?? Number.NEGATIVE_INFINITY];
  let [sigma, successRate] = [step, TARGET_SUCCESS];

  for (let trial = 0; trial < trials && sigma > SMALLEST_STEP; trial++) {
    for (let axis = 0; axis < size; axis++) draw[axis] = gaussian(random);
    const point = site.unit.slice();
    for (let axis = 0; axis < size; axis++) point[axis] += sigma * dot(factor[axis], draw);
    const offspring = domain.at(point);
    const result = merit(offspring);
    if (result === null) {
      follow(boundaryPath, 1 - pathRate / 2, pathRate / 2, draw);
      stretch(factor, boundaryPath, 1, 1 - 0.1 / (size + 2));
      continue;
    }
    const success = result > value;
    successRate += ((success ? 1 : 0) - successRate) / 12;
    sigma *= Math.exp((successRate - TARGET_SUCCESS) / ((1 + size / 2) * (1 - TARGET_SUCCESS)));
    sigma = Math.min(sigma, LARGEST_STEP);
    if (!success) continue;
    [site, value] = [offspring, result];
    follow(successPath, 1 - pathRate, Math.sqrt(pathRate * (2 - pathRate)), draw);
    const along = Math.sqrt(1 + (learningRate * dot(successPath, successPath)) / (1 - learningRate));
    stretch(factor, successPath, Math.sqrt(1 - learningRate), along);
  }
  return site;
}

function follow(path: Float64Array, kept: number, added: number, draw: Float64Array): void {
  for (let axis = 0; axis < path.length; axis++) path[axis] = kept * path[axis] + added * draw[axis];
}

/** Scales the steps by `overall`, and by `along` more in the direction of a path. */
function stretch(factor: Float64Array[], path: Float64Array, overall: number, along: number): void {
  const squared = dot(path, path);
  for (const row of factor) follow(row, overall, (overall * (along - 1) * dot(row, path)) / squared, path);
}
