name: Glider
description: Cut a model glider's drag from fast cruise to thermalling, and keep room for an 8 % spar.
shape: {family: cst, baseline: naca2409}   # or the path of your own coordinate file
points:
  - {name: Speed, cl: 0.2, re: 4e5}
  - {name: Cruise, cl: 0.6, re: 4e5}
  - {name: Thermal, cl: 1.0, re: 4e5}
objective: min-drag                        # the mean of CD / the baseline's CD
constraints:
  thickness: {min: 0.08}
budget: {initial: 5, iterations: 40}
