import { least, min, range, sort } from 'd3-array';
import { usesPrior } from '../../src-shared/campaign/method.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import { sobol } from '../../src-shared/numerics/sobol.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Random, randomStream, shuffled } from '../../src-shared/random.ts';
import { acquisitionOf } from './acquisition.ts';
import { type DesignVector, squaredDistance } from './design-vector.ts';
import { fitOf } from './model/fit.ts';
import type { TrainingData } from './model/training-data.ts';
import { CandidateSearch } from './search/candidate-search.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { optimaOf } from './search/optima.ts';
import { vectorsOf } from './search/ranking.ts';
import type { SearchSpace } from './search-space.ts';
import { TUNING } from './tuning.ts';

const MOST_REDRAWS = 20;
/** How far to step aside from a used design on a continuous axis, in the unit cube. */
const SIDESTEP = 0.02;

export function startsOf(data: TrainingData, count: number): Design[] {
  const { known, space } = data;
  const { method } = known;
  const random = randomStream(
    method.seed,
    'starts',
    ...(space.isAroundBaseline && data.tried.length > 0 ? [data.tried.length] : []),
  );
  const picker = new Picker(data, random);
  if (count <= 0) return [];

  let centre = space.home;
  if (method.init === 'auto' && usesPrior(method)) {
    const informed = Math.min(Math.ceil(TUNING.starts.informedShare * count), TUNING.starts.mostInformed);
    const optima = space.isAroundBaseline && data.solved.length === 0 ? optimaOf(data, random) : [];
    centre = optima.at(0) ?? (space.isAroundBaseline ? data.focus : centre);
    const search = new CandidateSearch(
      acquisitionOf({ ...data, focus: optima.at(0) ?? data.focus }, fitOf(data)),
    );
    for (const x of optima.slice(0, informed)) if (picker.isOpen(x)) picker.take(x);
    const wanted = informed - picker.designs.length;
    for (const x of wanted > 0 ? vectorsOf(search.batch(wanted, null)) : []) picker.takeNear(x);
  } else if (method.init === 'auto' && space.isAroundBaseline) {
    picker.takeNear(space.home);
  }

  if (method.init === 'auto' && strategyOf(method).search === 'local') {
    const spread = latinHypercube(count, space.dimensions, random).map((draws) =>
      placed(space, draws, centre),
    );
    picker.takeFarthest(spread, count);
    return picker.designs;
  }

  const sampler =
    method.init === 'lhs' ? latinHypercube : method.init === 'sobol' ? sobolDraws : uniformDraws;
  // Random starts stay uniform over what is allowed if a refused draw is simply made again.
  const redraws = sampler === uniformDraws && !space.isAroundBaseline ? MOST_REDRAWS : 0;
  for (const draws of sampler(count - picker.designs.length, space.dimensions, random)) {
    let x = placed(space, draws);
    for (let again = 0; again < redraws && !picker.isOpen(x); again++) {
      x = placed(space, space.steps.map(random));
    }
    if (!picker.takeNear(x)) break;
  }
  return picker.designs;
}

export function nearestUnused(data: TrainingData, wishes: Design[]): Design[] {
  const { known, space } = data;
  const picker = new Picker(data, randomStream(known.method.seed, 'nearest', known.iteration));
  for (const wish of wishes) {
    // A wish may name features, as a designer would, and leave variables out.
    const named = Object.entries(wish).filter(([, value]) => Number.isFinite(value));
    const from = space.nearest({ ...space.home.design, ...Object.fromEntries(named) }).design;
    const features = named.filter(([name]) => space.designs.features.some((axis) => axis.name === name));
    const design = features.length > 0 ? space.designs.moveTo(from, Object.fromEntries(features)) : from;
    picker.takeNear(space.nearest(design));
  }
  return picker.designs;
}

function placed(space: SearchSpace, draws: number[], centre = space.home): DesignVector {
  if (!space.isAroundBaseline) return space.drawn(draws);
  return space.shaken(
    centre,
    Float64Array.from(
      draws,
      (draw) => TUNING.starts.width[centre === space.home ? 'baseline' : 'optimum'] * (draw - 0.5),
    ),
  );
}

function uniformDraws(count: number, dimensions: number, random: Random): number[][] {
  return range(count).map(() => range(dimensions).map(random));
}

function latinHypercube(count: number, dimensions: number, random: Random): number[][] {
  const strata = range(dimensions).map(() => shuffled(range(count), random));
  return range(count).map((row) => strata.map((order) => (order[row] + random()) / count));
}

function sobolDraws(count: number, dimensions: number, random: Random): number[][] {
  const sequence = sobol(dimensions, random);
  return range(count).map(() => sequence.next().value);
}

/** Collects distinct, unseen designs within the geometric limits. */
class Picker {
  readonly #taken: DesignVector[] = [];
  readonly #used: Set<string>;
  readonly #set: FeasibleSet;
  readonly #random: Random;

  constructor({ space, seen }: TrainingData, random: Random) {
    this.#used = new Set(seen);
    this.#set = new FeasibleSet(space);
    this.#random = random;
  }

  get designs(): Design[] {
    return this.#taken.map(({ design }) => design);
  }

  isOpen(x: DesignVector): boolean {
    return x.admitted && !this.#used.has(x.key);
  }

  take(x: DesignVector): void {
    this.#used.add(x.key);
    this.#taken.push(x);
  }

  /** False when no open design is left. */
  takeNear(wish: DesignVector): boolean {
    const repaired = this.#set.space.repaired(wish) ?? wish;
    const x = this.isOpen(repaired) ? repaired : this.#nearestOpen(repaired);
    if (x) this.take(x);
    return x !== undefined;
  }

  /** Fills up to `count` with the wishes that lie farthest from all that is taken so far. */
  takeFarthest(wishes: DesignVector[], count: number): void {
    const gap = (wish: DesignVector): number => min(this.#taken, (x) => squaredDistance(x, wish)) ?? 0;
    for (const wish of sort(wishes, (each) => -gap(each))) {
      if (this.#taken.length >= count || !this.takeNear(wish)) return;
    }
  }

  #nearestOpen(wish: DesignVector): DesignVector | undefined {
    const { space } = this.#set;
    const distance = (x: DesignVector): number => squaredDistance(x, wish);
    if (space.smallGrid) return sort(space.smallGrid, distance).find((x) => this.isOpen(x));
    const beside = space.steps.flatMap((step, axis) =>
      [-1, 1].map((side) => space.at(wish.unit.with(axis, wish.unit[axis] + side * (step || SIDESTEP)))),
    );
    const open = beside.filter((x) => this.isOpen(x));
    return least(open.length > 0 ? open : this.#set.sample(8, this.#used, this.#random, wish), distance);
  }
}
