import { sum } from 'd3-array';
import { Classifier, type Trial } from '../gp/classifier.ts';
import { TUNING } from '../tuning.ts';

/** One way to explain which designs failed. */
export interface Explanation {
  /** Its posterior probability. */
  weight: number;
  /** The chance that a design solves where the explanation allows it to. */
  luck: number;
  /** The chance that it allows a design to solve here. */
  allows(input: Float64Array): number;
}

type Weighed = Omit<Explanation, 'weight'> & { logEvidence: number };

type Edge = Record<keyof typeof TUNING.failures.edges.straight, number>;

/**
 * Failures lie beyond a straight or a curved edge, or in patches, or else, as likely as all three, are
 * mere bad luck. Until something solves there is no edge to find, and each failure speaks for its patch.
 */
export function explanationsOf(trials: Trial[]): Explanation[] {
  const edges = Object.values(TUNING.failures.edges);
  const weighed = trials.some(({ succeeded }) => succeeded)
    ? [...edges.map((edge) => bounded(trials, edge)), unlucky(trials, edges.length)]
    : [bounded(trials, TUNING.failures.edges.patchy)];
  const most = Math.max(...weighed.map(({ logEvidence }) => logEvidence));
  const odds = weighed.map(({ logEvidence }) => Math.exp(logEvidence - most));
  return weighed.map(({ luck, allows }, at) => ({ weight: odds[at] / sum(odds), luck, allows }));
}

function bounded(trials: Trial[], { bends, slope, length }: Edge): Weighed {
  const dimensions = trials[0].input.length;
  const classifier = new Classifier(
    trials.map((trial) => ({ ...trial, luck: trial.luck * TUNING.failures.luck.usual })),
    {
      lengthScales: Array(dimensions).fill(length * Math.sqrt(dimensions)),
      signalVariance: bends,
      // A uniform place on an axis has a variance of 1/12.
      trendVariance: (12 * slope) / dimensions,
      offsetVariance: 0.5,
      noiseVariance: 1e-3,
    },
  );
  const { logEvidence } = classifier;
  return { logEvidence, luck: TUNING.failures.luck.usual, allows: (input) => classifier.chance(input) };
}

function unlucky(trials: Trial[], priorOdds: number): Weighed {
  const successes = sum(trials, ({ succeeded }) => Number(succeeded));
  const luck = Math.max(TUNING.failures.luck.least, (successes + 1) / (trials.length + 2));
  const chances = trials.map((trial) => (trial.succeeded ? luck * trial.luck : 1 - luck * trial.luck));
  return { logEvidence: Math.log(priorOdds) + sum(chances, Math.log), luck, allows: () => 1 };
}
