name: Glider
description: Cut a model glider's drag from a fast run to thermalling, and keep its greatest lift.
shape: {family: cst, baseline: naca2409}   # or the path of your own coordinate file
points:
  # A 250 mm chord at 50 g/dm². At one weight, Re √CL is the same at every speed.
  - {name: Run, cl: {from: 0.15, to: 0.55}, re: 1.5e5, reScaling: sqrt-cl, cm: {min: -0.08}}
  - {name: Thermal, cl: {from: 0.55, to: 0.95}, re: 1.5e5, reScaling: sqrt-cl, clMax: baseline}
objective: min-drag                        # the mean of CD / the baseline's CD
constraints:
  thickness: {min: 8.5%}
  thicknessAt: [{x: 75%, min: 3%}]         # the aileron's hinge
  reversals: {upper: 0, lower: 1}
budget: {initial: 5, iterations: 40}
