name: Baselines with no key
description: Plain Bayesian optimization from three kinds of starts, the built-in advisor, and Foilwright's default, on the paper's benchmark.
problem: paper-benchmark
repeats: 30
methods:
  - {name: GP only, strategy: gp-only, init: random}
  - {name: Latin hypercube, strategy: gp-only, init: lhs}
  - {name: Sobol, strategy: gp-only, init: sobol}
  - {name: Cycle-3 built-in, strategy: cycle-3, advisor: builtin}
  - {name: Auto without prior, strategy: auto, prior: false}
  - {name: Auto, strategy: auto, init: auto}
