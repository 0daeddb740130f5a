name: Flying wing
description: Lower the drag of a tailless drone, with the nose-up moment that trims it and a margin to the stall.
shape: {family: cst, baseline: naca22112}  # a reflexed mean line
points:
  # A 300 mm chord at 8 kg/m².
  - {name: Cruise, cl: {from: 0.2, to: 0.5}, re: 2.3e5, reScaling: sqrt-cl, weight: 2, cm: {min: 0.01}}
  - {name: Climb, cl: {from: 0.5, to: 0.8}, re: 2.3e5, reScaling: sqrt-cl, stallMargin: {min: 4}}
objective: min-drag
constraints:
  thickness: {min: 11%}                    # the battery
  thicknessAt: [{x: 80%, min: 2.5%}]       # the elevon's hinge
  reversals: {upper: 1, lower: 1}
budget: {initial: 5, iterations: 40}
