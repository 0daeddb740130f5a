import { pairs, sum } from 'd3-array';
import { SIDES, STATIONS } from '../../../src-shared/airfoil/section.ts';
import { addScaled, diagonal } from '../../../src-shared/numerics/vector.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';
import { TUNING } from '../tuning.ts';

const metrics = new WeakMap<SearchSpace, Float64Array>();

/**
 * How much a move in the cube changes a design, as a matrix that is flat and row-major. Large changes of a free
 * form's weights can nearly cancel, so it counts what they do to the surfaces' slopes and to the roughness.
 */
export function metricOf(space: SearchSpace): Float64Array {
  const metric = metrics.get(space) ?? build(space);
  metrics.set(space, metric);
  return metric;
}

function build(space: SearchSpace): Float64Array {
  const { designs, home, zoom, dimensions } = space;
  if (!space.isAroundBaseline) return diagonal(zoom);
  const spans = designs.variables.map(({ min, max }) => max - min);
  const rises = ({ design }: DesignVector): number[] => {
    const surfaces = designs.surfaces(design);
    return SIDES.flatMap((side) =>
      pairs(STATIONS).map(
        ([from, to], place) => (surfaces[side][place + 1] - surfaces[side][place]) / Math.sqrt(to - from),
      ),
    );
  };
  const ofSlopes = new Float64Array(dimensions ** 2);
  for (const row of home.gradients(rises)) {
    for (const [axis, slope] of row.entries()) addScaled(ofSlopes.subarray(axis * dimensions), slope, row);
  }
  const bending = home.gradients(({ design }) =>
    spans.map((span, axis) => span * designs.roughness(design).gradient()[axis]),
  );
  const ofRoughness = Float64Array.from(bending.flatMap((row) => [...row]));

  const { own, slopes, roughness } = TUNING.search.metric;
  const isWeight = (axis: number): boolean => !designs.designerAxes.includes(designs.variables[axis]);
  const usual = (matrix: Float64Array): number =>
    sum(zoom, (factor, axis) => matrix[axis * (dimensions + 1)] / factor ** 2) /
    sum(zoom, (_, axis) => Number(isWeight(axis)));
  const metric = diagonal(zoom.map((factor, axis) => factor ** 2 * (isWeight(axis) ? own : 1)));
  return addScaled(
    addScaled(metric, slopes / usual(ofSlopes), ofSlopes),
    roughness / usual(ofRoughness),
    ofRoughness,
  );
}
