name: Turbine blade that stands soiling
shape: {family: cst, baseline: naca3418, trailingEdgeGap: 0.003}
points:
  - {name: Clean, cl: 1.3, re: 6e6, stallMargin: {min: 5}}
  - {alphaOf: Clean, re: 6e6, ncrit: 4, tripTop: 0.05, tripBottom: 0.1, weight: 0, liftToDrag: {min: 108}, stallMargin: {min: 5}}
objective: max-lift-to-drag
constraints: {thickness: {min: 0.18, max: 0.185}, area: {min: 0.1}, reversals: {upper: 1, lower: 1}}
