name: Fin
description: Lower the drag of a symmetric fin or tailplane in straight flight and in sideslip, with no stall below 12°.
shape: {family: cst, baseline: naca0010, symmetric: true, trailingEdgeGap: 0.2%}
points:
  - {name: Straight, alpha: {from: 0, to: 2}, re: 7e5, weight: 3}
  - {name: Sideslip, alpha: {from: 2, to: 6}, re: 7e5, stallAlpha: {min: 12}}
objective: min-drag
constraints:
  thickness: {min: 9%}
  thicknessAt: [{x: 70%, min: 4.5%}]       # the rudder's hinge
  reversals: {upper: 0, lower: 0}
budget: {initial: 5, iterations: 40}
