name: Paper benchmark
description: Find the best lift-to-drag ratio among 3,234 NACA four-digit sections and angles, in 15 evaluations.
shape:
  family: naca4
  m: {min: 1, max: 6, step: 1}    # camber, % of the chord
  p: {min: 1, max: 7, step: 1}    # its position, tenths of the chord
  t: {min: 8, max: 18, step: 1}   # thickness, % of the chord
points:
  - {alpha: {min: 5, max: 8, step: 0.5}, re: 1e6, ncrit: 5, mach: 0}
objective: max-lift-to-drag
budget: {initial: 5, iterations: 10}
