import { mapValues, uniq } from 'es-toolkit';
import { fieldsFor } from '../../src-shared/measures/measure.ts';
import type { Output } from '../../src-shared/measures/point.ts';
import { type Prediction, predictedMean } from '../../src-shared/measures/prediction.ts';
import type { DesignVector } from './design-vector.ts';
import type { Slopes } from './prior/contract.ts';
import type { SearchSpace } from './search-space.ts';

/** The few predictions that tell one kind of flow from another. */
export const SIGNATURE: Output[] = ['transitionTop', 'transitionBottom', 'cd'];

export function samplesPredicted(prediction: Prediction): Prediction[] {
  return prediction.samples ?? [prediction];
}

/**
 * The prior's slopes along the axes of the cube, by point and sample. Those along a free form's weights are
 * exact. The other variables are few, and are differenced.
 */
export function priorSlopes(space: SearchSpace, x: DesignVector): Slopes[][] {
  const { wanted, directions, dimensions } = space;
  const exact =
    directions.length > 0 ? space.prior().slopes?.(x.surfaces, x.conditions, wanted, directions) : undefined;
  const first = exact ? directions.length : 0;
  if (exact && first === dimensions) return exact;

  return x.predictions.map((prediction, point) =>
    samplesPredicted(prediction).map((_, sample) => {
      const known = exact?.[point][sample];
      const readers = {
        ...fieldsFor(
          uniq([...SIGNATURE, ...wanted[point]]),
          (output) => (at: Prediction) => predictedMean(at, output),
        ),
        logCdSpread: ({ spread }: Prediction) => spread.logCd,
        convergence: (at: Prediction) => at.convergence,
      };
      const { logCdSpread, convergence, ...mean } = mapValues(readers, (read, name) => {
        const [gradient] = x.gradients(
          (near) => [read(samplesPredicted(near.predictions[point])[sample])],
          first,
        );
        gradient.set({ ...known, ...known?.mean }[name] ?? []);
        return gradient;
      });
      return { mean, logCdSpread, convergence };
    }),
  );
}
