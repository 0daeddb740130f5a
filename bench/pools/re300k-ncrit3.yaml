name: Small turbine in rough air, Re 300,000
shape:
  family: naca4
  m: {min: 1, max: 8, step: 1}
  p: {min: 2, max: 6, step: 1}
  t: {min: 9, max: 21, step: 3}
points:
  - {alpha: {min: 2, max: 9.5, step: 1.5}, re: 3e5, ncrit: 3}
objective: max-lift-to-drag
budget: {initial: 5, iterations: 10}
