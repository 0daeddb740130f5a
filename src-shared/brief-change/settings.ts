import { isUndefined, omit, omitBy } from 'es-toolkit';
import { UserError } from '../errors.ts';
import { FAMILIES } from '../problem/families.ts';
import type { Band, OperatingPoint, Problem, Quantity } from '../problem/schema.ts';
import { workOut } from './arithmetic.ts';
import type { BRIEF_SETTINGS, POINT_SETTINGS } from './schema.ts';

export const NONE = 'none';
const RANGE = /^(free\s+(?:from\s+)?)?(.+?)\s+to\s+(.+)$/;

/** A field that is set to nothing is left out. What is set is not checked until the whole problem is. */
function setting<Holder extends object>(holder: Holder, field: string, value: unknown): Holder {
  return omitBy({ ...holder, [field]: value }, isUndefined) as Holder;
}

function numberOrNone(value: string): number | undefined {
  return value === NONE ? undefined : workOut(value);
}

/** A range keeps the step of the one that it replaces. */
function quantityOf(value: string, old: Quantity | Band | undefined): Quantity {
  const [, , from, to] = RANGE.exec(value) ?? [];
  if (to === undefined) return workOut(value);
  const step = typeof old === 'object' && 'step' in old ? old.step : undefined;
  return { min: workOut(from), max: workOut(to), ...(step && { step }) };
}

function quantityOrBand(value: string, old: Quantity | Band | undefined): Quantity | Band {
  const [, free, from, to] = RANGE.exec(value) ?? [];
  return free || to === undefined ? quantityOf(value, old) : { from: workOut(from), to: workOut(to) };
}

/** The point without what says where it lies. */
export function unplaced(point: OperatingPoint): OperatingPoint {
  return omit(point, ['alpha', 'cl', 'alphaOf']);
}

export function setAtPoint(
  point: OperatingPoint,
  name: (typeof POINT_SETTINGS)[number],
  value: string,
): OperatingPoint {
  switch (name) {
    case 'cl':
    case 'alpha':
      return setting(unplaced(point), name, quantityOrBand(value, point[name]));
    case 'alphaOf':
      return setting(unplaced(point), name, value);
    case 'flap':
      return setting(point, name, value === NONE ? undefined : quantityOf(value, point.flap));
    case 'reScaling':
      return setting(point, name, value);
    case 'pointObjective':
      return setting(point, 'objective', value === NONE ? undefined : value);
    default:
      return setting(point, name, numberOrNone(value));
  }
}

export function setInBrief(problem: Problem, name: (typeof BRIEF_SETTINGS)[number], value: string): Problem {
  const { shape, constraints } = problem;
  const ofShape = (field: string, given: unknown): Problem => ({
    ...problem,
    shape: setting(shape, field, given),
  });
  const counted = (field: 'reversals' | 'ripples', side: 'upper' | 'lower'): Problem => {
    const counts = setting(constraints[field] ?? {}, side, numberOrNone(value));
    return {
      ...problem,
      constraints: setting(constraints, field, Object.keys(counts).length > 0 ? counts : undefined),
    };
  };
  switch (name) {
    case 'objective':
      return setting(problem, name, value);
    case 'flapHinge':
      return ofShape('flap', value === NONE ? undefined : { hinge: workOut(value) });
    case 'freedom':
      return ofShape(name, numberOrNone(value));
    case 'reversalsUpper':
      return counted('reversals', 'upper');
    case 'reversalsLower':
      return counted('reversals', 'lower');
    case 'ripplesUpper':
      return counted('ripples', 'upper');
    case 'ripplesLower':
      return counted('ripples', 'lower');
    default: {
      const old = FAMILIES[shape.family].quantities(shape)[name];
      if (old === undefined)
        throw new UserError('These shapes have no NACA digits. Limit a measure instead.');
      // The digits are percentages already.
      return ofShape(name, quantityOf(value.replaceAll('%', ''), old));
    }
  }
}
