name: Wind turbine blade
description: Raise an outboard blade section's lift-to-drag ratio both when it is clean and when dirt trips its nose.
shape: {family: cst, baseline: naca4418, trailingEdgeGap: 0.4%}
points:
  - {name: Clean, cl: {from: 0.9, to: 1.2}, re: 3e6, stallMargin: {min: 4}, cm: {min: -0.14}}
  # The rotor sets the angles, so a soiled blade meets the same ones.
  - {name: Soiled, alphaOf: Clean, re: 3e6, tripTop: 5%, tripBottom: 10%, liftToDrag: baseline}
objective: max-lift-to-drag
constraints:
  thickness: 18%
  thicknessAt: [{x: 70%, min: 8%}]         # the rear shear web
  reversals: {upper: 1, lower: 1}
  ripples: {upper: 1, lower: 1}
budget: {initial: 5, iterations: 40}
