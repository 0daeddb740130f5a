import { join } from 'node:path';

/** A free-form job that is quick to solve. Benchmarks' figures are of this file, so it stays as it is. */
export const THREE_POINT_GLIDER = join(import.meta.dirname, '..', 'fixtures', 'three-point-glider.yaml');
