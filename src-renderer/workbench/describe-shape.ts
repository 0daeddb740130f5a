import { measureShape } from '../../src-shared/airfoil/features.ts';
import type { Section } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { formatFixed } from '../../src-shared/format.ts';

/** Such as "9.00 % c thick at 30 % c, 2.00 % c camber at 40 % c". */
export function describeShape(section: Section): string {
  const { thickness, thicknessPosition, camber, camberPosition } = measureShape(surfacesOf(section));
  const percent = (fraction: number, decimals: number): string =>
    `${formatFixed(100 * fraction, decimals)} % c`;
  const crest =
    camberPosition > 0 ? `${percent(camber, 2)} camber at ${percent(camberPosition, 0)}` : 'no camber';
  return `${percent(thickness, 2)} thick at ${percent(thicknessPosition, 0)}, ${crest}`;
}
