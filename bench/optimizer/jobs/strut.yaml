name: Foil near cavitation
shape: {family: cst, baseline: naca0012}
points:
  - {cl: {from: 0.35, to: 0.65}, re: 1.2e6, ncrit: 4, cpMin: {min: -0.85}, cm: {min: -0.12}}
objective: min-drag
constraints: {thickness: {min: 0.11}, reversals: {upper: 0, lower: 1}}
