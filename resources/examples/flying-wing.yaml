name: Flying wing
description: Lower the drag of a tailless wing while its pitching moment stays close enough to zero to trim.
shape: {family: cst, baseline: naca1210}
points:
  - {name: Cruise, cl: 0.3, re: 5e5, weight: 2, cm: {min: -0.01}}
  - {name: Loiter, cl: 0.8, re: 3e5}
objective: min-drag
constraints:
  thickness: {min: 0.09}
budget: {initial: 5, iterations: 40}
