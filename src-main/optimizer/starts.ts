import { least, min, range, sort } from 'd3-array';
import { usesPrior } from '../../src-shared/campaign/method.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import { sobol } from '../../src-shared/numerics/sobol.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Random, randomStream, shuffled } from '../../src-shared/random.ts';
import { type Domain, type Site, squaredDistance } from './domain.ts';
import { fitOf } from './model/fit.ts';
import type { History } from './model/history.ts';
import { Surrogate } from './model/surrogate.ts';
import { Outlook } from './search/outlook.ts';
import { sitesOf } from './search/ranking.ts';
import { Territory } from './search/territory.ts';

/** The prior's favourites lie close together, and so may all fail together. The other starts keep away. */
const INFORMED_SHARE = 0.6;
/** Beyond these, the prior has no more distinct things to say. */
const MOST_INFORMED = 8;
const INFORMED_EFFORT = 0.5;
const MOST_REDRAWS = 20;
/** How far to step aside from a used design on a continuous axis, in the unit cube. */
const SIDESTEP = 0.02;
/** How far starts stray from a baseline, as a share of the way to the bounds. */
const BASELINE_REACH = 0.3;

export function startsOf(history: History, count: number): Design[] {
  const { known, domain } = history;
  const { method } = known;
  const random = randomStream(method.seed, 'starts');
  const picker = new Picker(history, random);
  if (count <= 0) return [];

  if (method.init === 'auto' && usesPrior(method)) {
    const informed = Math.min(Math.ceil(INFORMED_SHARE * count), MOST_INFORMED);
    const outlook = new Outlook(new Surrogate(history, fitOf(history)));
    for (const site of sitesOf(outlook.batch(informed, null, INFORMED_EFFORT))) picker.take(site);
  } else if (method.init === 'auto' && domain.isAroundBaseline) {
    picker.takeNear(domain.home);
  }

  if (method.init === 'auto' && strategyOf(method).search === 'local') {
    const spread = latinHypercube(count, domain.dimensions, random).map((draws) => placed(domain, draws));
    picker.takeFarthest(spread, count);
    return picker.designs;
  }

  const sampler =
    method.init === 'lhs' ? latinHypercube : method.init === 'sobol' ? sobolDraws : uniformDraws;
  // Random starts stay uniform over what is allowed if a refused draw is simply made again.
  const redraws = sampler === uniformDraws && !domain.isAroundBaseline ? MOST_REDRAWS : 0;
  for (const draws of sampler(count - picker.designs.length, domain.dimensions, random)) {
    let site = placed(domain, draws);
    for (let again = 0; again < redraws && !picker.isOpen(site); again++) {
      site = placed(domain, domain.steps.map(random));
    }
    if (!picker.takeNear(site)) break;
  }
  return picker.designs;
}

export function nearestUnused(history: History, wishes: Design[]): Design[] {
  const { known, domain } = history;
  const picker = new Picker(history, randomStream(known.method.seed, 'nearest', known.iteration));
  for (const wish of wishes) {
    // A wish may name features, as a designer would, and leave variables out.
    const named = Object.entries(wish).filter(([, value]) => Number.isFinite(value));
    const from = domain.nearest({ ...domain.home.design, ...Object.fromEntries(named) }).design;
    const features = named.filter(([name]) => domain.space.features.some((axis) => axis.name === name));
    const design = features.length > 0 ? domain.space.moveTo(from, Object.fromEntries(features)) : from;
    picker.takeNear(domain.nearest(design));
  }
  return picker.designs;
}

function placed(domain: Domain, draws: number[]): Site {
  const site = domain.drawn(draws);
  return domain.isAroundBaseline ? between(domain, domain.home, site, BASELINE_REACH) : site;
}

function between(domain: Domain, from: Site, to: Site, share: number): Site {
  return domain.at(from.unit.map((value, axis) => value + share * (to.unit[axis] - value)));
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
  readonly #taken: Site[] = [];
  readonly #used: Set<string>;
  readonly #territory: Territory;
  readonly #random: Random;

  constructor({ domain, seen }: History, random: Random) {
    this.#used = new Set(seen);
    this.#territory = new Territory(domain);
    this.#random = random;
  }

  get designs(): Design[] {
    return this.#taken.map(({ design }) => design);
  }

  isOpen(site: Site): boolean {
    return site.admitted && !this.#used.has(site.key);
  }

  take(site: Site): void {
    this.#used.add(site.key);
    this.#taken.push(site);
  }

  /** False when no open site is left. */
  takeNear(wish: Site): boolean {
    const repaired = this.#territory.domain.repaired(wish) ?? wish;
    const site = this.isOpen(repaired) ? repaired : this.#nearestOpen(repaired);
    if (site) this.take(site);
    return site !== undefined;
  }

  /** Fills up to `count` with the wishes that lie farthest from all that is taken so far. */
  takeFarthest(wishes: Site[], count: number): void {
    const gap = (wish: Site): number => min(this.#taken, (site) => squaredDistance(site, wish)) ?? 0;
    for (const wish of sort(wishes, (each) => -gap(each))) {
      if (this.#taken.length >= count || !this.takeNear(wish)) return;
    }
  }

  #nearestOpen(wish: Site): Site | undefined {
    const { domain } = this.#territory;
    const distance = (site: Site): number => squaredDistance(site, wish);
    if (domain.smallGrid !== null) {
      let nearest: Site | undefined;
      for (let index = 0; index < domain.smallGrid; index++) {
        const site = domain.numbered(index);
        if ((!nearest || distance(site) < distance(nearest)) && this.isOpen(site)) nearest = site;
      }
      return nearest;
    }
    const beside = domain.steps.flatMap((step, axis) =>
      [-1, 1].map((side) => domain.at(wish.unit.with(axis, wish.unit[axis] + side * (step || SIDESTEP)))),
    );
    const open = beside.filter((site) => this.isOpen(site));
    return least(
      open.length > 0 ? open : this.#territory.sample(8, this.#used, this.#random, wish),
      distance,
    );
  }
}
