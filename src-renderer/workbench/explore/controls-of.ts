import { axisDecimals } from '../../../src-shared/format.ts';
import type { Axis, Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import { LEVERS, leversOf, readLevers } from '../../../src-shared/problem/levers.ts';
import type { Control } from './AxisSlider.tsx';

/** A lever's slider spans so many notches either side of the starting design. Any value can be typed. */
const NOTCHES = 12;
const STEPS_IN_A_NOTCH = 5;

export type NamedControl = Control & { name: string };

export function leverControls(space: DesignSpace, start: Design): NamedControl[] {
  const values = readLevers(space, start);
  return leversOf(space).map((name) => {
    const { label, meaning, unit, notch, decimals, least = -Infinity } = LEVERS[name];
    const middle = notch * Math.round(values[name] / notch);
    const [min, max] = [Math.max(least, middle - NOTCHES * notch), middle + NOTCHES * notch];
    const moveTo: Control['moveTo'] = (value) => ({ kind: 'lever', name, value });
    return { name, label, meaning, unit, decimals, min, max, step: notch / STEPS_IN_A_NOTCH, moveTo };
  });
}

export function variableControl(axis: Axis): NamedControl {
  const { name, label, unit, min, max } = axis;
  const decimals = axisDecimals(axis);
  const moveTo: Control['moveTo'] = (value) => ({ kind: 'variable', name, value });
  return { name, label, unit, min, max, decimals, step: axis.step ?? 10 ** -decimals, kind: axis, moveTo };
}
