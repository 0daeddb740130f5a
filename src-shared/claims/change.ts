import { UserError } from '../errors.ts';
import { formatList, inSentence } from '../format.ts';
import { tidy } from '../formats/numbers.ts';
import type { Design, DesignSpace } from '../problem/design.ts';
import { LEVERS, leversOf, shapeOf } from '../problem/levers.ts';
import { changeOfVariable, leverPhrase, type Phrase } from '../problem/name-change.ts';
import { type Pulled, pull, setVariable } from '../problem/pull.ts';

/** What a claim can change: a lever of the shape, or a free flap angle, angle of attack or lift. */
export interface Handle {
  name: string;
  label: string;
  unit: string;
  /** A change that is large enough to show in the results, and small enough to leave the section what it is. */
  step: number;
  read(design: Design): number;
  /** What a move is called, on this design. */
  phrase(design: Design, amount: number): Phrase;
  move(design: Design, amount: number): Pulled;
}

const NOTCHES_IN_A_STEP = 3;
const STEPS_IN_A_RANGE = 8;

/** None for a family that is no free form. */
export function handlesOf(space: DesignSpace): Handle[] {
  const levers = leversOf(space).map((name): Handle => {
    const { label, unit, notch, read } = LEVERS[name];
    const valueIn = (design: Design): number => read(shapeOf(space, design));
    return {
      name,
      label,
      unit,
      step: tidy(NOTCHES_IN_A_STEP * notch),
      read: valueIn,
      phrase: (design, amount) => leverPhrase(name, valueIn(design), amount),
      move: (design, amount) => pull(space, design, name, amount),
    };
  });
  const settings = space.pointVariables.flat().map((axis): Handle => {
    const { name, label, unit, min, max, step = 0 } = axis;
    const what = inSentence(label).replace(', ', ' at ');
    return {
      name,
      label,
      unit,
      step: Math.max(step, tidy((max - min) / STEPS_IN_A_RANGE, 2)),
      read: (design) => design[name],
      phrase: (_, amount) => changeOfVariable(axis, amount),
      move(design, amount) {
        const moved = setVariable(space, design, name, design[name] + amount);
        const isBeyond = design[name] + amount < min || design[name] + amount > max;
        const stoppedBy = moved.stoppedBy ?? (isBeyond ? `The range of the ${what}` : null);
        return { design: moved.design, stoppedBy, amount: moved.design[name] - design[name] };
      },
    };
  });
  return levers.length > 0 ? [...levers, ...settings] : [];
}

export function handleNamed(space: DesignSpace, name: string): Handle {
  const handles = handlesOf(space);
  const handle = handles.find((each) => each.name === name);
  if (handle) return handle;
  if (handles.length === 0) throw new UserError('Only a free-form design has claims to test.');
  const names = formatList(handles.map((each) => each.name));
  throw new UserError(`This problem has no lever "${name}". It has ${names}.`);
}

/** A change that the limits stop short of this share of it is no longer the one that was claimed. */
const LEAST_REACH = 0.6;

export function reaches({ amount }: Pick<Pulled, 'amount'>, asked: number): boolean {
  return amount / asked >= LEAST_REACH;
}

/** A move first brings a design within the limits on its shape, and would then not be the only change. */
export function canMoveAlone(space: DesignSpace, design: Design): boolean {
  return space.holds(design) && space.admits(design);
}
