import { pairs } from 'd3-array';
import { maxBy, sortBy } from 'es-toolkit';
import { samplesIn, samplesOf } from '../band.ts';
import type { Subject } from '../campaign/events.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf } from '../campaign/subject.ts';
import { type Condition, isTrusted } from '../flow.ts';
import { formatNumber, formatReynolds } from '../format.ts';
import { tidy } from '../formats/numbers.ts';
import { pointName } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import type { Trial } from './check.ts';

/** A place in the brief: a point, or one sample of a band. */
interface Anchor {
  point: number;
  sample: number;
  /** The baseline's, so that the probes are known before there is a best. */
  lift: number;
}

/** A step away from the brief. Each section takes it from its own angle, lift and flap at the anchor. */
export interface Probe {
  /** Also names the point that would keep it. */
  name: string;
  anchor: Anchor;
  toStall?: true;
  moved(condition: Condition): Condition;
  /** Such as "at Cruise with a rough nose". */
  where(condition: Condition): string;
}

const LIFT_PER_DEGREE = 0.1;
/** In CL. A wider gap between two points leaves room for a rise in drag that neither sees. */
const BESIDE = { below: -0.2, above: 0.15, widestGap: 0.3 };
const REYNOLDS_FACTORS = { lower: 0.7, higher: 1.5 };
const CALMER_NCRIT = 3;
/** The trips by which turbine sections are usually judged soiled. */
const ROUGH = { tripTop: 0.05, tripBottom: 0.1 };

/** A point of weight 0 only carries limits, unless all are so. */
export function weightedPoints({ points }: Problem): number[] {
  const weighted = [...points.keys()].filter((point) => points[point].weight > 0);
  return weighted.length > 0 ? weighted : [...points.keys()];
}

function anchorsOf(state: CampaignState): Anchor[] {
  const conditions = conditionsOf(state, 'baseline');
  const own = (points: number[]): number[] => points.filter((point) => !conditions[point].alphaOf);
  const weighted = own(weightedPoints(state.problem));
  return (weighted.length > 0 ? weighted : own([...conditions.keys()])).flatMap((point) => {
    const result = state.baseline?.points[point];
    const solved = result && isTrusted(result) ? samplesIn(result) : [];
    return samplesOf(conditions[point]).map(({ given, value }, sample) => ({
      point,
      sample,
      lift: given === 'cl' ? value : (solved[sample]?.cl ?? LIFT_PER_DEGREE * value),
    }));
  });
}

function shifted(condition: Condition, lift: number): Condition {
  const { given, value, reScaling } = condition;
  if (given === 'alpha') return { ...condition, value: tidy(value + lift / LIFT_PER_DEGREE, 4) };
  // Re sqrt(CL) needs some lift.
  const least = reScaling === 'fixed' ? Number.NEGATIVE_INFINITY : value / 2;
  return { ...condition, value: tidy(Math.max(value + lift, least), 4) };
}

export function placeOf({ given, value, alphaOf }: Condition): string {
  if (alphaOf) return `α of ${placeOf(alphaOf)}`;
  return given === 'cl' ? `CL ${formatNumber(value, 3)}` : `α ${formatNumber(value, 3)}°`;
}

function reynoldsOf({ re, reScaling }: Condition): string {
  return `${reScaling === 'fixed' ? 'Re' : 'Re √CL'} ${formatReynolds(re)}`;
}

/** Each probe is taken where it is likeliest to hurt: the stall and bubbles in slow flight, early transition in fast. */
export function probesOf(state: CampaignState): Probe[] {
  const { problem } = state;
  const anchors = sortBy(anchorsOf(state), ['lift']);
  const [fast, slow] = [anchors[0], anchors[anchors.length - 1]];
  const heaviest = maxBy(anchors, ({ point }) => problem.points[point].weight) ?? fast;
  const ofHeaviest = anchors.filter(({ point }) => point === heaviest.point);
  const main = ofHeaviest[Math.floor(ofHeaviest.length / 2)];
  const gap = maxBy(pairs(anchors), ([below, above]) => above.lift - below.lift) ?? [fast, fast];
  const gapWidth = gap[1].lift - gap[0].lift;

  const beside = (name: string, anchor: Anchor, lift: number): Probe => ({
    name,
    anchor,
    moved: (condition) => shifted(condition, lift),
    where: (condition) =>
      `${lift > 0 ? 'above' : 'below'} ${pointName(problem, anchor.point)} (${placeOf(condition)})`,
  });
  const atReynolds = (name: string, anchor: Anchor, factor: number): Probe => ({
    name,
    anchor,
    moved: (condition) => ({ ...condition, re: tidy(factor * condition.re, 3) }),
    where: (condition) => `at ${reynoldsOf(condition)} (${placeOf(condition)})`,
  });
  const inAir = (air: string, anchor: Anchor, ncrit: (own: number) => number): Probe => ({
    name: `${air} air`,
    anchor,
    moved: (condition) => ({ ...condition, ncrit: ncrit(condition.ncrit) }),
    where: (condition) => `in ${air.toLowerCase()} air (Ncrit ${condition.ncrit}, ${placeOf(condition)})`,
  });
  const stall: Probe = {
    name: 'Stall',
    anchor: slow,
    toStall: true,
    moved: (condition) => ({ ...condition, given: 'alpha', value: 0 }),
    where: (condition) => `at ${reynoldsOf(condition)}`,
  };
  const rough: Probe = {
    name: 'Rough nose',
    anchor: main,
    moved: (condition) => ({ ...condition, ...ROUGH }),
    where: (condition) => `with a rough nose (${placeOf(condition)})`,
  };
  const isRoughInBrief = weightedPoints(problem).some(
    (point) => problem.points[point].tripTop <= 2 * ROUGH.tripTop,
  );
  return [
    stall,
    beside('Less lift', fast, BESIDE.below),
    ...(gapWidth > BESIDE.widestGap ? [beside('In between', gap[1], -gapWidth / 2)] : []),
    beside('More lift', slow, BESIDE.above),
    atReynolds('Lower Re', slow, REYNOLDS_FACTORS.lower),
    atReynolds('Higher Re', fast, REYNOLDS_FACTORS.higher),
    inAir('Turbulent', main, (own) => Math.max(tidy(own / 2, 2), 0.1)),
    inAir('Still', slow, (own) => Math.min(own + CALMER_NCRIT, 20)),
    ...(isRoughInBrief ? [] : [rough]),
  ];
}

export function trialOf(state: CampaignState, subject: Subject, { anchor, moved, toStall }: Probe): Trial {
  const own = samplesOf(conditionsOf(state, subject)[anchor.point])[anchor.sample];
  return { condition: moved(own), toStall: toStall ?? false };
}
