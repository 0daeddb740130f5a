# The paper's Sonnet 4 is retired. Methods that name no model take the one in Settings.
name: Informed starts
description: The paper's first experiment. Does a model choose better starting designs than a sampler does?
problem: paper-benchmark
repeats: 50
reruns: 20
methods:
  - {name: Random, strategy: gp-only, init: random}
  - {name: Latin hypercube, strategy: gp-only, init: lhs}
  - {name: Sobol, strategy: gp-only, init: sobol}
  - {name: Single, strategy: gp-only, init: single}
  - {name: Single (Opus 4.6), strategy: gp-only, init: single, model: claude-opus-4-6}
  - {name: Single uninformed, strategy: gp-only, init: single, informed: false}
  - {name: Diamond, strategy: gp-only, init: diamond}
  - {name: Debate, strategy: gp-only, init: debate}
  - {name: Tournament, strategy: gp-only, init: tournament}
comparisons:
  - [Single, Random]
  - [Single (Opus 4.6), Random]
  - [Single (Opus 4.6), Single]
  - [Single, Single uninformed]
