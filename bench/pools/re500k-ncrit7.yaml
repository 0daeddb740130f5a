name: Reference pool, Re 500,000
shape:
  family: naca4
  m: {min: 1, max: 8, step: 1}
  p: {min: 2, max: 7, step: 1}
  t: {min: 8, max: 20, step: 2}
points:
  - {alpha: {min: 1, max: 11, step: 1}, re: 5e5, ncrit: 7}
objective: max-lift-to-drag
budget: {initial: 5, iterations: 10}
