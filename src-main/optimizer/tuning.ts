const WITHOUT_PRIOR = { anisotropy: 0.8, offsetVariance: 1, many: { anisotropy: 0.5 } } as const;

/**
 * Every choice that the optimizer makes by a number. docs/optimizer.md says what they were tuned on.
 * Distances are those of `Metric`: but for a free form, they are in the unit cube.
 */
export const TUNING = {
  /** From this many variables on, a campaign cannot hope to cover the space. */
  manyVariables: 8,
  /**
   * Free forms of one kind differ by about `usualRange` in a weight. A distance between them counts the weights' own
   * change, and that of the slopes and of the roughness, in these shares.
   */
  metric: { usualRange: 0.2, own: 0.02, slopes: 1, roughness: 0.3 },
  /** A grid up to this size may be walked from end to end. */
  smallGrid: 10_000,
  /** The most results that each of these reads, which bounds its cost however long the campaign. */
  mostRows: { fit: 112, posterior: 160, restarts: 40, failures: 80, repeats: 200, confirmed: 6 },

  starts: {
    /** The prior's favourites lie close together, and so may all fail together. The other starts keep away. */
    informedShare: 0.6,
    /** Beyond these, the prior has no more distinct things to say. */
    mostInformed: 8,
    /** The width of a free form's starts around its baseline, or around the prior's optimum, in usual ranges. */
    width: { baseline: 0.3, optimum: 0.1 },
    /**
     * A free form's job is solved on the prior from so many shapes: its baseline, and others so far around it. Each
     * solve makes so many moves in its stages. An optimum that comes within this share of the best is a start too.
     */
    solves: {
      count: 1,
      scatter: 0.4,
      moves: { approach: 25, free: 40, placed: 25, counted: 50 },
      within: 0.08,
    },
  },

  /** Medians and the deviations of their logarithms, for one variable; and what differs with many. */
  hyperpriors: {
    residual: {
      length: [0.14, 0.6],
      anisotropy: 0.4,
      signal: [1, 0.8],
      noise: [0.02, 1.2],
      trend: [0.3, 1],
      offsetVariance: 0.5,
      many: { length: [0.25, 0.6] },
    },
    linear: { ...WITHOUT_PRIOR, length: [0.7, 0.5], signal: [0.3, 1], noise: [1e-3, 1.5], trend: [12, 1] },
    curved: { ...WITHOUT_PRIOR, length: [0.55, 0.5], signal: [1, 1], noise: [3e-3, 1.5], trend: [2, 1] },
  },

  /** Errors are alike over this many samples of a band, until the results say otherwise. That counts as this many results. */
  correlation: { samples: 4, results: 10 },

  prior: {
    /**
     * The scale of the prior's error levels off at this multiple of its value at the focus. Many variables give
     * a search more ways to the designs that the prior knows least about, so they get the lower ceiling.
     */
    ceiling: { fewVariables: 4, manyVariables: 1.5 },
    /** Its word on its own error counts as this many results. */
    results: 3,
    /** Where it is unsure, as near the stall, it is more often too hopeful than too gloomy. */
    pessimism: 0.3,
    /** A free form's drag is taken to rise by so many of the prior's spreads: by half as many at this spread, and fewer below. */
    caution: { spreads: 2, halfAt: 0.1 },
    /** A mean miss of this share of an output's usual spread has it tested against a model without it. */
    doubtfulMiss: 0.25,
    /** How much better, in log likelihood, that model must explain the results. */
    logOdds: 3,
  },

  /**
   * People set bounds around what they expect to work. So in a corner, against the middle, an output with an
   * optimum is expected to be this many deviations worse, and the log odds of solving this much lower.
   */
  rim: { deviations: 1.6, logOdds: 1.5 },

  acquisition: {
    /**
     * XFOIL's drag has three digits, so in a continuous space a gain under this share of the objective
     * counts for nothing. Otherwise runs would be spent on twins of the best design.
     */
    leastGain: 1.5e-3,
    /** A target's miss is expected under this share of its doubt. All of it would keep a search from ever moving. */
    targetDoubt: 0.5,
    /** A free form's doubt beyond this share of the objective is of a cliff, and holds no promise. */
    mostDoubt: 0.015,
    /** A unit of a free form's roughness costs this share of the objective. It is never free, as the prior knows only fair shapes, and at `doubling` it costs twice as much. */
    roughness: { price: 7e-4, doubling: 10 },
    /** While no design meets the limits, coming all the way nearer counts as this chance of meeting them. */
    nearing: 0.02,
    /** And coming nearer by less than this share counts for nothing. */
    leastNearing: 0.02,
    /** By how many deviations a design of a batch is taken to disappoint, which drives the next one elsewhere. */
    letdown: 0.7,
    /** Within these distances a design practically repeats one already tried, or one in its batch. */
    apart: { tried: 0.03, batch: 0.12 },
  },

  /** Of a free form. */
  climb: {
    /** The deviations that are added to the objective, in turn. */
    optimism: [0, 0.3, 1.2],
    /** In each iteration, and to an optimum that is asked for. */
    moves: 12,
    mostMoves: 60,
    /** The guess at an output's curvature, as a multiple of its squared slope. */
    bend: 10,
    /** The share of the objective that a ripple or a reversal must be worth. */
    turnPrice: 8e-4,
    /** It keeps this many deviations inside each limit on the flow, until a design has met them all and after, and more for each of the latest designs that broke one. */
    clearance: { first: 1, later: 0.5, perMiss: 0.6, latest: 3 },
    /** A lesser search makes the share of the moves that is its effort to this power. */
    thrift: 1.75,
    /** The share of the objective that a step must promise. */
    tolerance: 1e-5,
    /** The share of the objective that a unit of the log of the chance of solving is worth, likewise. */
    solving: { first: 0.02, later: 0.01 },
    /** An unconfirmed design counts as breaking a limit by this much. */
    unconfirmedMiss: 0.01,
    /** And a unit of broken limits, where designs are compared as places to climb from. */
    missPrice: 1,
    /** Another climb sets out from a design this far from the best, or every so many designs from a random one. */
    rival: { apart: 1, first: 4, period: 14 },
  },

  /** So many designs are tried beside a free form's optimum, this far from it. A shortlist holds so many options, with this chance of meeting the limits. */
  sidestep: { count: 4, shortest: 0.12, longest: 0.25, options: 5, fewestOptions: 3, leastFeasibility: 0.1 },

  /** A search is spent when so many designs have gained less than this share, and its best candidate promises less than that. */
  spent: { designs: 10, gain: 2e-3, promise: 5e-4 },

  failures: {
    /** The share of its picks that the search may lose. */
    allowed: 0.2,
    /** The log odds of solving that a safe design needs: at first, at least and at most. */
    caution: { first: 0.7, least: -1.5, most: 3.5 },
    /** A design of a batch with less chance than this is taken to fail, so that the next does not share its fate. */
    dependable: 0.75,
    /** So many of a free form's first designs may fail before the search leaves the prior's optimum. */
    patience: 3,
    /** A solver also fails at lone points for no reason of shape. This often it does not: usually, and at worst. */
    luck: { usual: 0.97, least: 0.7 },
    /** Of the edge's latent function: its variance in bends and in slope, and a bend's length on each axis. */
    edges: {
      straight: { bends: 0.1, slope: 8, length: 1 },
      curved: { bends: 1, slope: 2, length: 0.5 },
      patchy: { bends: 1, slope: 0.3, length: 0.2 },
    },
  },

  search: {
    /** A full search scores this many random designs, and makes this many local searches of this many moves. */
    rawSamples: 160,
    restarts: 4,
    moves: 12,
    /** The least distance between restarts, as a root mean square over the axes. */
    spacing: 0.2,
    /** The first move: in the unit cube, or as a share of the trust radius. */
    stride: { free: 0.1, trusted: 0.15, ball: 0.5, solve: 0.2 },
    /** The share of a full search that a batch's design gets, and a region, which the expert may be dragging. */
    effort: 0.35,
    /** How many of an earlier search's best designs a later one begins with. */
    leads: 60,
  },

  trustRegion: { first: 0.3, largest: 0.6, smallest: 0.02, growth: 1.4, shrinkage: 0.88 },

  /** A free form's. Its centre prices a unit of broken limits so, and a result this share short of its forecast halves it. */
  trustBall: { first: 0.6, largest: 1.5, smallest: 0.015, shrinkage: 0.95, missPrice: 8, letdown: 0.012 },

  advice: {
    /** Only the latest advice is judged, so that an advisor can mend its record, and lose it. */
    remembered: 30,
    /** How much better, in likelihood, some share must do than none before the advisor is followed. */
    proof: 2.5,
    /** Allows for a model that is too sure of itself. */
    benefitOfDoubt: 2,
    /** The most of the model's variance that an advisor can explain away, however sure it sounds. */
    mostExplained: 0.9,
    /** A record begins as if this many regions had won this share of their comparisons. */
    headStart: { regions: 2, winRate: 0.65 },
    /** The log of the factor on expected improvement inside a region whose advisor has a perfect record. */
    regionBonus: 3,
    /** The share of the places that any region gets, so that a poor record can be mended, and the share to be earned. */
    regionPlaces: { given: 0.4, earned: 0.4 },
  },
} as const;
