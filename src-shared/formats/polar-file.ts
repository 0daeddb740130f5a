import type { Polar, SolvedPoint } from '../flow.ts';
import { isTrusted } from '../flow.ts';
import { fixed } from './numbers.ts';
import { xfoilName } from './selig.ts';

const column = (value: number, width: number, decimals: number): string =>
  fixed(value, decimals).padStart(width);

const POLAR_TYPES = {
  fixed: ' 1 1 Reynolds number fixed          Mach number fixed',
  'sqrt-cl': ' 2 2 Reynolds number ~ 1/sqrt(CL)   Mach number ~ 1/sqrt(CL)',
};

/** Pressure drag is not recorded, but readers count columns, so CDp stands as zero. */
function row({ alpha, cl, cd, cm, transitionTop = 0, transitionBottom = 0 }: SolvedPoint): string {
  const drag = [cd, 0].map((value) => column(value, 10, 5));
  const rest = [cm, transitionTop, transitionBottom].map((value) => column(value, 9, 4));
  return [column(alpha, 8, 3), column(cl, 9, 4), ...drag, ...rest].join('');
}

/** XFOIL's polar save file. XFLR5 reads its header by character position, so the spacing is fixed. */
export function polarFile(name: string, { flow, points }: Polar): string {
  const millions = column(flow.re / 1e6, 9, flow.re % 1000 === 0 || flow.re >= 1e7 ? 3 : 6);
  const trusted = points.filter(isTrusted);
  return [
    '',
    '       XFOIL         Version 6.99',
    '',
    ` Calculated polar for: ${xfoilName(name)}`,
    '',
    POLAR_TYPES[flow.reScaling],
    '',
    ` xtrf = ${column(flow.tripTop, 7, 3)} (top)    ${column(flow.tripBottom, 9, 3)} (bottom)`,
    ` Mach = ${column(flow.mach, 7, 3)}     Re = ${millions} e 6     Ncrit = ${column(flow.ncrit, 7, 3)}`,
    '',
    '   alpha    CL        CD       CDp       CM     Top_Xtr  Bot_Xtr',
    '  ------ -------- --------- --------- -------- -------- --------',
    ...trusted.toSorted((one, other) => one.alpha - other.alpha).map(row),
    '',
  ].join('\n');
}
