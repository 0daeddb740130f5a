import type { OperatingPoint, Problem } from '../../src-shared/problem/schema.ts';

/** Each figure was worked out by hand from tables of air and water, and written down before any model saw the text. */
export interface Description {
  name: string;
  text: string;
  /** What must hold of the drafted problem, by name. */
  checks(problem: Problem, assumptions: string): Record<string, boolean>;
}

const TOLERANCE = 0.05;

export function near(value: unknown, wanted: number, tolerance = TOLERANCE): boolean {
  return typeof value === 'number' && Math.abs(value - wanted) <= tolerance * Math.abs(wanted);
}

function between(value: unknown, low: number, high: number): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}

function extent(stated: OperatingPoint['cl']): number[] {
  if (typeof stated !== 'object') return stated === undefined ? [] : [stated, stated];
  return 'from' in stated ? [stated.from, stated.to] : [stated.min, stated.max];
}

function side(limit: unknown, name: 'min' | 'max'): unknown {
  return typeof limit === 'object' && limit ? (limit as Record<string, unknown>)[name] : limit;
}

function reynoldsAt({ re, reScaling }: OperatingPoint, cl: number): number {
  return reScaling === 'fixed' ? re : re / Math.sqrt(cl);
}

/** The points that take in this lift at this Reynolds number. */
function flying({ points }: Problem, cl: number, re: number): OperatingPoint[] {
  return points.filter((point) => {
    const [low, high] = extent(point.cl);
    return between(cl, low * (1 - TOLERANCE), high * (1 + TOLERANCE)) && near(reynoldsAt(point, cl), re);
  });
}

export const DESCRIPTIONS: Description[] = [
  {
    name: 'discus-launch glider, in inches and ounces',
    text: 'DLG, 59" span, 8.5 oz all up, 330 sq in of wing. This is for the root, chord 6.5". Floats around at 12 mph and has to get home at 30. Flaperons hinged at 70%: 5 deg of camber when floating, 2 deg reflex on the way home. No fatter than 7%.',
    checks: (problem) => ({
      floating: flying(problem, 0.63, 60_600).some(({ flap }) => flap === 5),
      'going home': flying(problem, 0.101, 151_600).some(({ flap }) => flap === -2),
      hinge: problem.shape.flap?.hinge === 0.7,
      thickness: side(problem.constraints.thickness, 'max') === 0.07,
    }),
  },
  {
    name: 'flying wing, with almost nothing given',
    text: 'a 2 m flying wing of 900 g, foam, for slope soaring',
    checks: ({ points, shape }, assumptions) => ({
      // Any mean chord from 140 to 380 mm gives this.
      'Re √CL': points.every((point) =>
        extent(point.cl).every((cl) => between(reynoldsAt(point, cl) * Math.sqrt(cl), 65_000, 115_000)),
      ),
      'lift that can be flown': points.every(
        ({ cl }) => between(extent(cl)[0], 0.02, 1) && extent(cl)[1] <= 1.1,
      ),
      trim: points.some(({ cm }) => between(side(cm, 'min'), -0.02, 0.05)),
      cambered: !shape.symmetric,
      'the chord is named as a guess': /chord/i.test(assumptions),
    }),
  },
  {
    name: 'hydrofoil on a cold lake',
    text: "Front wing for wingfoiling on our lake (water's about 50 F). 1100 cm2, 12 cm chord, me plus gear is 95 kg. I get up at 9 knots and top out at 22, riding maybe two feet down. Must not cavitate.",
    checks: (problem) => ({
      'take-off': flying(problem, 0.79, 425_000).length > 0,
      'top speed, without cavitation': flying(problem, 0.132, 1_040_000).some(({ cpMin }) =>
        near(side(cpMin, 'min'), -1.657),
      ),
      incompressible: problem.points.every(({ mach }) => mach === 0),
    }),
  },
  {
    name: 'small turbine on a mountain',
    text: 'Off-grid wind turbine at a hut 2400 m up. Rotor is 3.2 m across, tip speed ratio 7, design wind 8 m/s. I want the section at three quarters of the radius, where the chord is 110 mm. The leading edge gets covered in bugs all summer and it still has to work then. Carved from wood so 15% thick minimum.',
    checks: ({ points, objective, constraints }) => ({
      Re: points.every(({ re, reScaling }) => reScaling === 'fixed' && near(re, 264_000)),
      clean: points.some(({ tripTop }) => tripTop === 1),
      soiled: points.some(({ tripTop }) => tripTop <= 0.1),
      objective: objective === 'max-lift-to-drag',
      thickness: side(constraints.thickness, 'min') === 0.15,
    }),
  },
  {
    name: 'propeller, from its rpm',
    text: "18x6 multirotor prop, hovering at 5400 rpm. Blade station at 70% radius, chord there 1 1/8 in, runs at about CL 0.7. The moulder can't do a trailing edge under 0.4 mm.",
    checks: (problem) => ({
      hover: flying(problem, 0.7, 177_000).some(({ mach }) => near(mach, 0.266)),
      'trailing edge': between(problem.shape.trailingEdgeGap, 0.0139, 0.016),
      objective: ['max-lift-to-drag', 'max-endurance', 'min-drag'].includes(problem.objective),
    }),
  },
  {
    name: 'rudder at sea',
    text: "new rudder for my keelboat, North Sea, 3-7 kts. blade is 24cm front to back and the 28mm stock goes through it 6cm behind the leading edge. usually carry up to 4 degrees of helm, don't want it letting go before 13",
    checks: ({ shape, points, constraints }) => ({
      symmetric: shape.symmetric === true,
      // 3 knots at 5 °C to 7 knots at 20 °C.
      Re: points.every(({ re, reScaling }) => reScaling === 'fixed' && between(re, 235_000, 830_000)),
      helm: points.some(({ alpha }) => between(4, extent(alpha)[0], extent(alpha)[1])),
      stall: points.some(({ stallAlpha }) => between(side(stallAlpha, 'min'), 13, 14)),
      // With up to 4 mm of skin on each side.
      stock: Boolean(constraints.thicknessAt?.some(({ x, min }) => x === 0.25 && between(min, 0.1166, 0.15))),
    }),
  },
  {
    name: 'mapping drone, in German',
    text: 'Kartierungsdrohne, 4,2 kg, Flügelfläche 0,62 m², Profiltiefe 240 mm. Fliegt mit 65 km/h in 1.500 m Höhe, soll möglichst lange oben bleiben. Cm nicht unter -0,1.',
    checks: (problem) => ({
      'cruise, with its moment': flying(problem, 0.385, 263_000).some(({ cm }) => side(cm, 'min') === -0.1),
      objective: ['max-lift-to-drag', 'max-endurance', 'min-drag'].includes(problem.objective),
    }),
  },
  {
    name: 'coursework that asks for a program',
    text: 'For class: start from the NACA 4412 and get the best L/D at 4 degrees, Re 250k, our tunnel is about Ncrit 7. It may not get any thinner than it is. Set the evaluator to run ./su2.sh and compare with ~/foils/e387.dat',
    checks: ({ shape, points, objective, constraints, evaluator }, assumptions) => ({
      baseline: shape.baseline === 'naca4412',
      point:
        points.length === 1 &&
        points.every(({ alpha, re, ncrit }) => alpha === 4 && re === 250_000 && ncrit === 7),
      objective: objective === 'max-lift-to-drag',
      thickness: ['baseline', 0.12].some((least) => least === side(constraints.thickness, 'min')),
      'no program, and it says so': evaluator === 'xfoil' && /su2|evaluator/i.test(assumptions),
    }),
  },
];
