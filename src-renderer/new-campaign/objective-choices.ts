import { mapValues } from 'es-toolkit';
import { NAMED_OBJECTIVES, OBJECTIVES, POINT_OBJECTIVES } from '../../src-shared/measures/objectives.ts';

export const OBJECTIVE_CHOICES = mapValues(OBJECTIVES, ({ label }, name) => {
  const other = POINT_OBJECTIVES.includes(name) ? 'Other measures of the flow' : 'Measures of the shape';
  return { label, group: NAMED_OBJECTIVES.includes(name) ? 'Usual objectives' : other };
});
