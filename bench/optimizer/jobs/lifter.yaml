name: Heavy lifter, from a symmetric section
shape: {family: cst, baseline: naca0010}
points:
  - {cl: {from: 1.1, to: 1.7}, re: 3.5e5, cm: {min: -0.19}}
objective: min-absolute-drag
constraints: {thickness: {min: 0.11}, reversals: {upper: 1, lower: 1}}
