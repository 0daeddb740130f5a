name: Keel
shape: {family: cst, baseline: naca0012, symmetric: true}
points:
  - {cl: {from: 0, to: 0.35}, re: 1.2e6, ncrit: 5, cpMin: {min: -1.0}, clMax: {min: 1.2}}
objective: min-drag
constraints: {thickness: {min: 0.12}, reversals: {upper: 1, lower: 1}}
