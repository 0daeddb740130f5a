name: Wind turbine blade
description: Raise an outboard blade section's lift-to-drag ratio both when it is clean and when dirt trips its nose.
shape: {family: cst, baseline: naca4418}
points:
  - {name: Clean, alpha: 6, re: 3e6}
  - {name: Soiled, alpha: 6, re: 3e6, tripTop: 0.05, tripBottom: 0.1}
objective: max-lift-to-drag
constraints:
  thickness: {min: 0.175}
  thicknessAt:
    - {x: 0.7, min: 0.08}   # the rear shear web
budget: {initial: 5, iterations: 40}
