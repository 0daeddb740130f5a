name: Model glider, Re 150,000
shape:
  family: naca4
  m: {min: 2, max: 7, step: 1}
  p: {min: 2, max: 6, step: 1}
  t: {min: 6, max: 16, step: 2}
points:
  - {alpha: {min: 2, max: 7, step: 1}, re: 1.5e5, ncrit: 9}
objective: max-lift-to-drag
budget: {initial: 5, iterations: 10}
