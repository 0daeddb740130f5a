import { sum } from 'd3-array';
import { Classifier, type Trial } from '../gp/classifier.ts';

/** One way to explain which designs failed. */
export interface Account {
  /** Its posterior probability. */
  weight: number;
  /** The chance that a design solves where the account allows it to. */
  luck: number;
  /** The chance that it allows a design to solve here. */
  allows(input: Float64Array): number;
}

type Weighed = Omit<Account, 'weight'> & { logEvidence: number };

/** The latent function's variance in bends and in slope, and a bend's length as a share of each axis. */
interface Form {
  bends: number;
  slope: number;
  length: number;
}

const PLANE: Form = { bends: 0.1, slope: 8, length: 1 };
const CURVE: Form = { bends: 1, slope: 2, length: 0.5 };
const PATCHES: Form = { bends: 1, slope: 0.3, length: 0.2 };
/** A solver also fails at lone points for no reason of shape, and a flaky one up to this often. */
const LUCK = { usual: 0.97, least: 0.7 };

/**
 * Failures lie beyond a straight or a curved edge, or in patches, or else, as likely as all three, are
 * mere bad luck. Until something solves there is no edge to find, and each failure speaks for its patch.
 */
export function accountsOf(trials: Trial[]): Account[] {
  const forms = [PLANE, CURVE, PATCHES];
  const weighed = trials.some(({ succeeded }) => succeeded)
    ? [...forms.map((form) => bounded(trials, form)), unlucky(trials, forms.length)]
    : [bounded(trials, PATCHES)];
  const most = Math.max(...weighed.map(({ logEvidence }) => logEvidence));
  const odds = weighed.map(({ logEvidence }) => Math.exp(logEvidence - most));
  return weighed.map(({ luck, allows }, at) => ({ weight: odds[at] / sum(odds), luck, allows }));
}

function bounded(trials: Trial[], { bends, slope, length }: Form): Weighed {
  const dimensions = trials[0].input.length;
  const classifier = new Classifier(
    trials.map((trial) => ({ ...trial, luck: trial.luck * LUCK.usual })),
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
  return { logEvidence, luck: LUCK.usual, allows: (input) => classifier.chance(input) };
}

function unlucky(trials: Trial[], priorOdds: number): Weighed {
  const successes = sum(trials, ({ succeeded }) => Number(succeeded));
  const luck = Math.max(LUCK.least, (successes + 1) / (trials.length + 2));
  const chances = trials.map((trial) => (trial.succeeded ? luck * trial.luck : 1 - luck * trial.luck));
  return { logEvidence: Math.log(priorOdds) + sum(chances, Math.log), luck, allows: () => 1 };
}
