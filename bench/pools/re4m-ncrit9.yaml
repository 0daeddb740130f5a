name: Light aircraft, Re 4 million
shape:
  family: naca4
  m: {min: 1, max: 6, step: 1}
  p: {min: 2, max: 7, step: 1}
  t: {min: 8, max: 18, step: 2}
points:
  - {alpha: {min: 1, max: 9, step: 2}, re: 4e6, ncrit: 9, mach: 0.2}
objective: max-lift-to-drag
budget: {initial: 5, iterations: 10}
