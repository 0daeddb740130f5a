import { z } from 'zod';
import { alternatives, type FieldType, typeOf, typesWithin } from '../formats/field-types.ts';
import type { NamelistGroup, NamelistVariable } from '../formats/namelist.ts';
import { ContentFault } from '../formats/text.ts';
import type { YamlEntry, YamlNode } from '../formats/yaml-tree.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import { flowFields, QUANTITIES } from '../problem/schema.ts';

/** Xoptfoil2's own limit, on operating points and on geometry targets. */
const MAX_ENTRIES = 30;

export const OPTIMIZATION_TYPES = [
  'min-drag',
  'max-glide',
  'min-sink',
  'max-lift',
  'max-xtr',
  'target-drag',
  'target-glide',
  'target-lift',
  'target-moment',
  'target-cp-min',
] as const;
export type OptimizationType = (typeof OPTIMIZATION_TYPES)[number];

function each<Element extends z.ZodType>(element: Element) {
  return z.array(element.nullable()).max(MAX_ENTRIES).default([]);
}

const number = z.number();
const between = ({ min, max }: { min: number; max: number }) => number.min(min).max(max);
const thickness = between(SHAPE_MEASURES.thickness.range).optional();
const camber = between(SHAPE_MEASURES.camber.range).optional();
const flapAngle = between(QUANTITIES.flap);
const reversals = z.int().min(0).max(2).optional();

/** The settings that bear on the problem, with the defaults of Xoptfoil2 2.0. */
export const jobSchema = z.strictObject({
  info: z.object({ description: each(z.string()) }).prefault({}),
  optimization_options: z.strictObject({ airfoil_file: z.string().min(1) }),
  operating_conditions: z.strictObject({
    noppoint: z.int().min(1).max(MAX_ENTRIES),
    re_default: flowFields.re.default(400_000),
    re_default_as_resqrtcl: z.boolean().default(false),
    mach_default: flowFields.mach,
    allow_improved_target: z.boolean().default(true),
    op_mode: each(z.enum(['spec-cl', 'spec-al'])),
    op_point: each(number),
    optimization_type: each(z.enum(OPTIMIZATION_TYPES)),
    target_value: each(number),
    weighting: each(number),
    reynolds: each(flowFields.re),
    mach: each(flowFields.mach),
    ncrit_pt: each(number),
    use_flap: z.boolean().default(false),
    x_flap: number.default(0.75),
    y_flap: number.default(0),
    y_flap_spec: z.enum(['y/t', 'y/c']).default('y/t'),
    flap_angle_default: number.default(0),
    flap_angle: each(number),
    flap_optimize: each(z.boolean()),
  }),
  geometry_targets: z
    .strictObject({
      ngeo_targets: z.int().min(0).max(MAX_ENTRIES).default(0),
      target_type: each(z.enum(['thickness', 'camber', 'match-foil'])),
      target_value: each(number),
      weighting: each(number),
      // Early releases of 1.0 spell the last two so.
      target_geo: each(number),
      weighting_geo: each(number),
    })
    .prefault({}),
  curvature: z
    .strictObject({
      check_curvature: z.boolean().default(true),
      auto_curvature: z.boolean().default(true),
      check_curvature_bumps: z.boolean().default(true),
      max_curv_reverse_top: reversals,
      max_curv_reverse_bot: reversals,
    })
    .prefault({}),
  constraints: z
    .strictObject({
      check_geometry: z.boolean().default(true),
      symmetrical: z.boolean().default(false),
      min_thickness: thickness,
      max_thickness: thickness,
      min_camber: camber,
      max_camber: camber,
      min_te_angle: between(SHAPE_MEASURES.trailingEdgeAngle.range).optional(),
      min_thickness_at_x: z.array(number).min(2).max(2).optional(),
      min_flap_angle: flapAngle.default(-5),
      max_flap_angle: flapAngle.default(15),
    })
    .prefault({}),
  particle_swarm_options: z
    .strictObject({
      convergence_profile: z.enum(['exhaustive', 'quick', 'quick_camb_thick']).default('exhaustive'),
    })
    .prefault({}),
  xfoil_run_options: z
    .strictObject({
      ncrit: flowFields.ncrit,
      xtript: flowFields.tripTop,
      xtripb: flowFields.tripBottom,
      viscous_mode: z.boolean().default(true),
    })
    .prefault({}),
});
export type Job = z.infer<typeof jobSchema>;

function valueNode(name: string, { line, values }: NamelistVariable, types: FieldType[]): YamlNode {
  const items = Array.from(values, (value): YamlNode => {
    return value?.text ? { kind: 'text', ...value } : { kind: 'empty', line };
  });
  // Only the schema can tell a list of one from a single value.
  if (types.length === 0 || types.some(({ type }) => type === 'array')) return { kind: 'list', items, line };
  if (items.length === 1) return items[0];
  throw new ContentFault(
    `${name} takes one value. Put text in quotes, and write a number with no commas or spaces.`,
    line,
  );
}

/** The groups in the form that YAML is read in, so that their faults are found and worded alike. */
export function jobTree(groups: NamelistGroup[]): YamlNode {
  const entries = groups.map(({ name, line, variables }): YamlEntry => {
    const group = typesWithin(alternatives(typeOf(jobSchema)), name);
    const settings = [...variables].map(([key, variable]) => ({
      key,
      line: variable.line,
      value: valueNode(key, variable, typesWithin(group, key)),
    }));
    return { key: name, line, value: { kind: 'map', line, entries: settings } };
  });
  return { kind: 'map', line: 1, entries };
}
