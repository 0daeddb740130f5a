import { upperFirst } from 'es-toolkit';
import type { JSX } from 'react';
import { COUNTS, type CountName } from '../../src-shared/airfoil/bending.ts';
import { namesOf } from '../../src-shared/measures/measure.ts';
import { Hint } from '../components/controls.tsx';
import type { ProblemDraft } from './draft.ts';
import type { Field } from './field.ts';
import classes from './form.module.css';
import { NumberField } from './inputs.tsx';

type Constraints = ProblemDraft['constraints'];

const MEANINGS: Record<CountName, string> = {
  reversals: 'The most changes of sign in curvature.',
  ripples: 'The most turns of curvature, down to up or back.',
};
const COUNT = { placeholder: 'any', optional: true, w: 112 };

export function hasCounts(constraints: Constraints): boolean {
  return namesOf(COUNTS).some((name) => constraints[name]);
}

export function CurvatureFields({ constraints }: { constraints: Field<Constraints> }): JSX.Element | false {
  return (
    hasCounts(constraints.value) && (
      <div className={classes.row}>
        {namesOf(COUNTS).map((name) => (
          <div key={name} className={classes.counts}>
            <div className={classes.cluster}>
              <NumberField
                field={constraints.at(name).at('upper')}
                label={`${upperFirst(name)}, upper`}
                {...COUNT}
              />
              <NumberField
                field={constraints.at(name).at('lower')}
                label="lower"
                aria-label={`${upperFirst(name)}, lower`}
                {...COUNT}
              />
            </div>
            <Hint mt={4}>{MEANINGS[name]}</Hint>
          </div>
        ))}
      </div>
    )
  );
}
