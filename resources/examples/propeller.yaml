name: Propeller
description: Raise a blade's lift-to-drag ratio from cruise to climb, clear of the stall and with its strength kept.
shape: {family: cst, baseline: naca4410, trailingEdgeGap: 0.6%}   # an edge that can be moulded
points:
  # At three quarters of the radius: a 35 mm chord at 100 to 110 m/s.
  - {name: Cruise, cl: {from: 0.4, to: 0.75}, re: 2.4e5, mach: 0.3, ncrit: 6, weight: 2, cm: {min: -0.12}}
  - {name: Climb, cl: {from: 0.75, to: 1.1}, re: 2.6e5, mach: 0.32, ncrit: 6, stallMargin: {min: 3}}
objective: max-lift-to-drag
constraints:
  thickness: {min: 9%}
  area: {min: 0.058}
  reversals: {upper: 0, lower: 1}
budget: {initial: 5, iterations: 40}
