name: Hydrofoil
description: Lower a foil's drag up to 28 knots with no cavitation, and keep the lift to take off.
shape: {family: cst, baseline: naca2412, trailingEdgeGap: 0.3%}
points:
  # A 110 mm chord, 0.4 m deep in sea water at 15 °C, which cavitates at Cp -0.97 at 28 knots.
  - {name: Fast, cl: {from: 0.12, to: 0.3}, re: 1.1e6, ncrit: 4, weight: 2, cpMin: {min: -0.97}, cm: {min: -0.08}}
  - {name: Slow, cl: {from: 0.3, to: 0.9}, re: 6e5, ncrit: 4, clMax: {min: 1.25}}
objective: min-drag
constraints:
  thickness: {min: 11.5%}
  reversals: {upper: 0, lower: 1}
budget: {initial: 5, iterations: 40}
