import { UserError } from '../errors.ts';
import type { Design, DesignSpace } from '../problem/design.ts';
import { ROUNDING } from '../problem/grid.ts';
import { designSpace } from '../problem/space.ts';
import { problemInForce } from './lock.ts';
import type { CampaignState } from './state.ts';
import { triedAs } from './untried.ts';

/** The design as the space would write it. One that the space does not hold is refused, never moved. */
export function exactDesign(space: DesignSpace, typed: Design): Design {
  const stranger = Object.keys(typed).find((key) => !space.variables.some(({ name }) => name === key));
  if (stranger !== undefined) throw new UserError(`This problem has no variable "${stranger}".`);
  for (const { name, label, min, max } of space.variables) {
    if (!Number.isFinite(typed[name]))
      throw new UserError(`The design needs a value for ${label} (${name}).`);
    const slack = ROUNDING.least * (max - min);
    if (typed[name] < min - slack || typed[name] > max + slack) {
      throw new UserError(`${label} (${name}) is ${typed[name]}, outside ${min} to ${max}.`);
    }
  }
  const design = space.snap(typed);
  for (const { name, label, min, max, step } of space.variables) {
    if (step !== undefined && Math.abs(design[name] - typed[name]) > ROUNDING.least * (max - min)) {
      throw new UserError(`${label} (${name}) is ${typed[name]}, but goes from ${min} in steps of ${step}.`);
    }
  }
  return design;
}

/** Designs that the expert asks for take the optimizer's checks: new, distinct and within the limits. */
export function checkedDesigns(state: CampaignState, typed: Design[]): Design[] {
  const space = designSpace(state.problem);
  // The default limits follow the stated ones, so a lock may admit a shape that the brief alone does not.
  const inForce = designSpace(problemInForce(state));
  const designs = typed.map((each) => exactDesign(space, each));
  if (new Set(designs.map((design) => space.key(design))).size < designs.length) {
    throw new UserError('The same design is listed twice.');
  }
  for (const design of designs) {
    const index = triedAs(state, design);
    if (index !== undefined) throw new UserError(`That design was already tried, as #${index + 1}.`);
    if (inForce.admits(design) || space.admits(design)) continue;
    const broken = space.geometricMargins(design).filter(({ slack }) => slack < 0);
    throw new UserError(`That design breaks a limit: ${broken.map(({ label }) => label).join(', ')}.`);
  }
  return designs;
}
