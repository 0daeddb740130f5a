import { once } from 'es-toolkit';
import { clearance } from '../airfoil/features.ts';
import { blankSurfaces } from '../airfoil/surfaces.ts';
import { namesOf } from '../measures/measure.ts';
import { SHAPE_MEASURES, type Shape } from '../measures/shape.ts';
import type { Axis } from './design.ts';
import type { Family, Values } from './family.ts';
import type { Constraints } from './limits.ts';
import { nudge } from './nudge.ts';

const FEATURES = namesOf(SHAPE_MEASURES).flatMap((name) => {
  const { notch, factor = 1, ...measure } = SHAPE_MEASURES[name];
  return notch ? { ...measure, name, factor, notch } : [];
});
type Feature = (typeof FEATURES)[number];

/** In % c: a mean line flatter than this has no crest to speak of. */
const SLIGHT_CAMBER = 0.1;
const MOST_NOTCHES = 100;
/** A feature within this share of a notch from its target has reached it. */
const REACHED = 0.05;

/** A free-form family's shape in a designer's terms. Other families' own variables are such terms. */
export interface FeatureAxes {
  axes: Axis[];
  /** Adds the features' values to `into`. */
  measure(values: Values, into: Record<string, number>): void;
  /** Moves to the targets that name a feature or a shape variable, and ignores the others. */
  move(values: Values, targets: Record<string, number>): Values;
}

export function featureAxes(family: Family, constraints: Constraints): FeatureAxes {
  const features = family.freeForm
    ? FEATURES.filter(({ name }) => !(family.symmetric && name.startsWith('camber')))
    : [];
  const scratch = blankSurfaces();
  const shapeOf = (values: Values): Shape => {
    const surfaces = family.surfaces(values, scratch);
    return { surfaces, features: family.measures(values, surfaces) };
  };

  const approach: FeatureAxes['move'] = (values, targets) => {
    const asked = features.filter(({ name }) => Object.hasOwn(targets, name));
    if (asked.length === 0) return values;
    const held = [...family.variables.keys()].filter((i) => Object.hasOwn(targets, family.variables[i].name));
    const errors = (trial: Values): number[] => {
      const shape = shapeOf(trial);
      return [
        ...asked.map(({ name, factor, notch, read }) => (factor * read(shape) - targets[name]) / notch),
        ...held.map((i) => 1000 * (trial[i] - values[i])),
      ];
    };
    return nudge(family, values, errors);
  };

  /** A symmetric section needs some camber before that can be given a position. */
  const withCrest = (values: Values, camber = 5 * SLIGHT_CAMBER): Values =>
    100 * Math.abs(shapeOf(values).features.camber) < SLIGHT_CAMBER ? approach(values, { camber }) : values;

  const move: FeatureAxes['move'] = (values, targets) =>
    approach(targets.camberPosition > 0 ? withCrest(values, targets.camber) : values, targets);

  /** Walks from the baseline a notch at a time, until the bounds stop it or the surfaces cross. */
  const farthest = ({ name, factor, notch, read }: Feature, way: 1 | -1): number => {
    let values = name === 'camberPosition' ? withCrest(family.home) : family.home;
    let reached = factor * read(shapeOf(values));
    for (let count = 0; count < MOST_NOTCHES; count++) {
      const target = way * notch * (Math.floor((way * reached) / notch + REACHED) + 1);
      values = move(values, { [name]: target });
      const missed = Math.abs(factor * read(shapeOf(values)) - target) > REACHED * notch;
      if (missed || clearance(scratch).value <= 0) break;
      reached = target;
    }
    return reached;
  };

  const spanOf = (feature: Feature): number[] => {
    const { name, factor, notch } = feature;
    const low = farthest(feature, -1);
    const high = Math.max(farthest(feature, 1), low + notch);
    const min = Math.max(low, factor * (constraints[name]?.min ?? Number.NEGATIVE_INFINITY));
    const max = Math.min(high, factor * (constraints[name]?.max ?? Number.POSITIVE_INFINITY));
    return (min < max ? [min, max] : [low, high]).map((end) => Number(end.toFixed(4)));
  };

  /** Finding a span costs more than all the rest of a space, and many uses of an axis need none. */
  const axisOf = (feature: Feature): Axis => {
    const { name, label, unit } = feature;
    const span = once(() => spanOf(feature));
    return {
      kind: 'feature',
      name,
      label,
      unit,
      get min() {
        return span()[0];
      },
      get max() {
        return span()[1];
      },
    };
  };

  return {
    axes: features.map(axisOf),
    measure(values, into) {
      if (features.length === 0) return;
      const shape = shapeOf(values);
      for (const { name, factor, read } of features) into[name] = factor * read(shape);
    },
    move,
  };
}
