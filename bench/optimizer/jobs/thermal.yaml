name: Thermal glider
shape: {family: cst, baseline: naca2409}
points:
  - {cl: {from: 0.3, to: 1.0}, re: 2e5, cm: {min: -0.08}, clMax: {min: 1.3}}
objective: min-drag
constraints: {thickness: {min: 0.085}, reversals: {upper: 0, lower: 1}}
