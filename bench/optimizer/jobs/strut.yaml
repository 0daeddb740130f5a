name: Foil near cavitation
shape: {family: cst, baseline: naca0012}
points:
  - {cl: {from: 0.3, to: 0.6}, re: 2.5e6, ncrit: 4, cpMin: {min: -0.8}, cm: {min: -0.12}}
objective: min-drag
constraints: {thickness: {min: 0.095}, reversals: {upper: 0, lower: 1}}
