import { measureShape } from '../../src-shared/airfoil/features.ts';
import type { Section } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { formatOfChord } from '../../src-shared/format.ts';

/** Such as "9.00 % c thick at 30 % c, 2.00 % c camber at 40 % c". */
export function describeShape(section: Section): string {
  const { thickness, thicknessPosition, camber, camberPosition } = measureShape(surfacesOf(section));

  const crest =
    camberPosition > 0
      ? `${formatOfChord(camber, 2)} camber at ${formatOfChord(camberPosition, 0)}`
      : 'no camber';
  return `${formatOfChord(thickness, 2)} thick at ${formatOfChord(thicknessPosition, 0)}, ${crest}`;
}
