# The paper's Sonnet 4 is retired, so the model is the one in Settings.
# Add `predictions: per-design` to a method for the paper's 49 calls an iteration in place of 4.
name: Informed surrogates
description: The paper's second experiment. Do a model's hypotheses and predictions improve on the Gaussian process alone?
problem: paper-benchmark
repeats: 30
methods:
  - {name: GP only, strategy: gp-only}
  - {name: GP-led, strategy: gp-led, advisor: claude}
  - {name: LLM-led, strategy: llm-led, advisor: claude}
  - {name: Cycle-1, strategy: cycle-1, advisor: claude}
  - {name: Cycle-3, strategy: cycle-3, advisor: claude}
  - {name: Cycle-3 uninformed, strategy: cycle-3, advisor: claude, informed: false}
comparisons:
  - [GP-led, GP only]
  - [LLM-led, GP only]
  - [Cycle-1, GP only]
  - [Cycle-3, GP only]
  - [Cycle-3 uninformed, GP only]
  - [Cycle-3, Cycle-3 uninformed]
  - [Cycle-3, Cycle-1]
