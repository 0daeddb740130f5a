name: Plank, from a section with no reflex
shape: {family: cst, baseline: naca3412}
points:
  - {cl: {from: 0.1, to: 0.7}, re: 5e5, cm: {min: 0.015}, clMax: {min: 1.2}}
objective: min-drag
constraints: {thickness: {min: 0.11}, reversals: {upper: 1, lower: 1}}
