import { pick } from 'es-toolkit';
import type { JSX } from 'react';
import { POINT_OBJECTIVES } from '../../src-shared/measures/objectives.ts';
import { POINT_MEASURES } from '../../src-shared/measures/point.ts';
import { LIMITED_AT_POINTS } from '../../src-shared/problem/schema.ts';
import type { PointDraft } from './draft.ts';
import { useInputError } from './faults.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';
import { Choice, NumberField, PERCENT_OF_CHORD } from './inputs.tsx';
import { AddLimit, LimitFields } from './LimitFields.tsx';
import { OBJECTIVE_CHOICES } from './objective-choices.ts';

export const DETAILS = ['reScaling', 'tripTop', 'tripBottom', 'objective', 'target'] as const;
export const LIMITED_MEASURES = pick(POINT_MEASURES, LIMITED_AT_POINTS);

const RE_SCALINGS = { fixed: { label: 'Re is fixed' }, 'sqrt-cl': { label: 'Re √CL is fixed' } };
const AIMS = {
  shared: { label: "The problem's objective" },
  target: { label: 'A target to meet' },
  ...pick(OBJECTIVE_CHOICES, POINT_OBJECTIVES),
};

/** Whether they hold anything that the point's first line does not show. */
export function hasDetails({ tripTop, tripBottom, objective, target }: PointDraft): boolean {
  return tripTop !== 1 || tripBottom !== 1 || objective !== undefined || target !== undefined;
}

export function PointDetails({ point }: { point: Field<PointDraft> }): JSX.Element {
  const scaling = point.at('reScaling');
  const [objective, target] = [point.at('objective'), point.at('target')];
  function aimAt(aim: keyof typeof AIMS): void {
    if (aim === 'target') target.switchTo({ from: 'off', to: 'on', fresh: { liftToDrag: '' } });
    else if (target.value) target.switchTo({ from: 'on', to: 'off', fresh: undefined });
    objective.set(aim === 'target' || aim === 'shared' ? undefined : aim);
  }
  return (
    <>
      <div className={classes.row}>
        <Choice
          label="Reynolds number"
          choices={RE_SCALINGS}
          value={scaling.value}
          onChange={scaling.set}
          w={138}
        />
        <div className={classes.cluster}>
          <NumberField field={point.at('tripTop')} label="Trip, upper" {...PERCENT_OF_CHORD} />
          <NumberField field={point.at('tripBottom')} label="Trip, lower" {...PERCENT_OF_CHORD} />
        </div>
        <Choice
          label="Aim"
          choices={AIMS}
          value={target.value ? 'target' : (objective.value ?? 'shared')}
          onChange={aimAt}
          error={useInputError(objective.path)}
          w={262}
        />
      </div>
      {target.value && (
        <fieldset className={classes.row} aria-label="Target">
          <LimitFields limits={target} measures={LIMITED_MEASURES} isTarget />
          <div className={classes.unlabelled}>
            <AddLimit limits={target} measures={LIMITED_MEASURES} fresh="">
              Other target
            </AddLimit>
          </div>
        </fieldset>
      )}
    </>
  );
}
