import { mapValues, omit } from 'es-toolkit';
import { z } from 'zod';
import { fieldsFor, type Measure, namesOf } from '../measures/measure.ts';
import { OBJECTIVES, POINT_OBJECTIVES } from '../measures/objectives.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';

export const MAX_POINTS = 30;
export const MAX_DESIGNS = 20_000;
export const MIN_SECTION_POINTS = 10;
export const MAX_SECTION_POINTS = 20_000;
/** Lower orders level off at a higher drag, and the search is no slower to get there at this one. */
export const DEFAULT_CST_ORDER = 11;
export const MAX_NAME_LENGTH = 200;
export const MAX_DESCRIPTION_LENGTH = 2000;

/** All that a quantity can be, whatever range a problem gives it. */
export const QUANTITIES = {
  m: { min: 0, max: 9.5, unit: '% c' },
  p: { min: 0, max: 9 },
  t: { min: 1, max: 40, unit: '% c' },
  alpha: { min: -30, max: 30, unit: '°' },
  cl: { min: -3, max: 4 },
  flap: { min: -30, max: 45, unit: '°' },
};

/** A fixed number, or a variable: stepped with `step`, continuous without. */
function quantity({ min: lowest, max: highest, unit }: { min: number; max: number; unit?: string }) {
  const value = z.number().min(lowest).max(highest).meta({ unit });
  const range = z
    .strictObject({ min: value, max: value, step: z.number().positive().meta({ unit }).optional() })
    .refine(({ min, max }) => min < max, 'min must be below max; write a bare number to fix the value');
  return z.union([value, range]);
}
export type Quantity = z.infer<ReturnType<typeof quantity>>;

/** A range that one operating point spans. */
function band({ min: lowest, max: highest, unit }: { min: number; max: number; unit?: string }) {
  const value = z.number().min(lowest).max(highest).meta({ unit });
  return z
    .strictObject({ from: value, to: value })
    .refine(({ from, to }) => from < to, 'from must be below to');
}
export type Band = z.infer<ReturnType<typeof band>>;

function quantityOrBand(range: { min: number; max: number; unit?: string }) {
  return z.union([...quantity(range).options, band(range)]);
}

function measured({ range, factor, unit }: Measure) {
  return z
    .number()
    .min(range.min)
    .max(range.max)
    .meta({ unit: factor ? undefined : unit || undefined });
}

function sides(measure: Measure) {
  const side = z.union([measured(measure), z.literal('baseline')]).optional();
  return z.strictObject({ min: side, max: side });
}
export type Sides = z.infer<ReturnType<typeof sides>>;

/** Alone, a number or the baseline's own value is to be matched. */
function limit(measure: Measure) {
  return z.union([sides(measure), measured(measure), z.literal('baseline')]);
}
export type Limit = z.infer<ReturnType<typeof limit>>;

export const sectionSchema = z
  .array(z.tuple([z.number(), z.number()]).readonly())
  .min(MIN_SECTION_POINTS)
  .max(MAX_SECTION_POINTS)
  .readonly();

export const namedSectionSchema = z.strictObject({
  name: z.string().max(MAX_NAME_LENGTH),
  section: sectionSchema,
});

/** A NACA name, or coordinates. A problem file's path is replaced by its coordinates when it is read. */
const baselineSchema = z.union([
  z
    .string()
    .regex(/^naca\d{4,5}$/, 'must be a NACA name, such as naca2412 or naca23012, or a coordinate file'),
  namedSectionSchema,
]);

export const flapSchema = z.strictObject({ hinge: z.number().min(0.5).max(0.95) });

const fieldsOfEveryFamily = {
  symmetric: z.boolean().optional(),
  /** As a fraction of the chord. Without it, designs keep the baseline's or the NACA series' own. */
  trailingEdgeGap: z.number().min(0).max(0.2).optional(),
  flap: flapSchema.optional(),
};

const shapeSchema = z.discriminatedUnion('family', [
  z.strictObject({
    family: z.literal('naca4'),
    m: quantity(QUANTITIES.m),
    p: quantity(QUANTITIES.p),
    t: quantity(QUANTITIES.t),
    baseline: baselineSchema.optional(),
    ...fieldsOfEveryFamily,
  }),
  z.strictObject({
    family: z.literal('cst'),
    baseline: baselineSchema,
    /** The Bernstein order: each surface has one more weight than this. */
    order: z.int().min(2).max(15).default(DEFAULT_CST_ORDER),
    /** Scales how far each weight may move from the baseline's. Without it, they reach any usual section. */
    freedom: z.number().min(0.05).max(4).optional(),
    ...fieldsOfEveryFamily,
  }),
]);

export const flowFields = {
  re: z.number().min(1e3).max(1e9),
  reScaling: z.enum(['fixed', 'sqrt-cl']).default('fixed'),
  mach: z.number().min(0).max(0.9).default(0),
  ncrit: z.number().min(0.1).max(20).default(9),
  tripTop: z.number().min(0).max(1).default(1),
  tripBottom: z.number().min(0).max(1).default(1),
};

/** A point's `alpha` and `cl` say where it lies, so they are no limits. */
export const LIMITED_AT_POINTS = namesOf(omit(POINT_MEASURES, ['alpha', 'cl']));

const pointLimitFields = fieldsFor(LIMITED_AT_POINTS, (name) => limit(POINT_MEASURES[name]).optional());

const pointSchema = z
  .strictObject({
    name: z.string().max(60).optional(),
    alpha: quantityOrBand(QUANTITIES.alpha).optional(),
    cl: quantityOrBand(QUANTITIES.cl).optional(),
    /** At the angle that the point of this name takes. */
    alphaOf: z.string().max(60).optional(),
    ...flowFields,
    flap: quantity(QUANTITIES.flap).optional(),
    /** 0 leaves the point out of the objective, so that it only carries limits. */
    weight: z.number().min(0).max(1e6).default(1),
    /** In place of the problem's. */
    objective: z.enum(POINT_OBJECTIVES).optional(),
    /** Soft limits, in place of an objective. A miss is priced, and to beat one earns nothing. */
    target: z.strictObject(pointLimitFields).optional(),
    ...pointLimitFields,
  })
  .refine(
    ({ alpha, cl, alphaOf }) => [alpha, cl, alphaOf].filter((given) => given !== undefined).length === 1,
    'give either alpha or cl, or else alphaOf',
  );
export type OperatingPoint = z.infer<typeof pointSchema>;

const mostOnASurface = z.int().min(0).max(9).optional();
const countsSchema = z.strictObject({ upper: mostOnASurface, lower: mostOnASurface });

/** Lengths are fractions of the chord, angles are in degrees. */
const constraintsSchema = z.strictObject({
  ...mapValues(SHAPE_MEASURES, (measure) => limit(measure).optional()),
  thicknessAt: z
    .array(sides(SHAPE_MEASURES.thickness).extend({ x: z.number().gt(0).lt(1) }))
    .max(12)
    .optional(),
  /** How often curvature may change sign. */
  reversals: countsSchema.optional(),
  /** How often curvature may turn from falling to rising or back. */
  ripples: countsSchema.optional(),
  /** Fair curvature, and a rear that can be built. Crossed surfaces are never allowed. */
  buildable: z.boolean().default(true),
});

const commandSchema = z.strictObject({
  command: z.array(z.string().max(4096)).min(1).max(200),
  timeoutSeconds: z.number().positive().max(2e6).meta({ unit: 's' }).default(3600),
  parallel: z.int().min(1).max(1024).default(1),
});
export type CommandSpec = z.infer<typeof commandSchema>;

/** Parsing its own output changes nothing, so a stored problem is also a valid problem file. */
export const problemSchema = z.strictObject({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH).default('Untitled problem'),
  description: z.string().max(MAX_DESCRIPTION_LENGTH).optional(),
  shape: shapeSchema,
  points: z.array(pointSchema).min(1).max(MAX_POINTS),
  objective: z.enum(namesOf(OBJECTIVES)),
  constraints: constraintsSchema.prefault({}),
  evaluator: z.union([z.enum(['xfoil', 'pool', 'manual']), commandSchema]).default('xfoil'),
  /** Both count designs, whatever the batch size. */
  budget: z
    .strictObject({
      initial: z.int().min(1).max(MAX_DESIGNS).default(5),
      iterations: z.int().min(0).max(MAX_DESIGNS).default(10),
    })
    .prefault({}),
});
export type Problem = z.infer<typeof problemSchema>;
export type ProblemInput = z.input<typeof problemSchema>;
