import type { Polar, SolvedPoint } from '../flow.ts';
import { isTrusted } from '../flow.ts';
import { fixed } from './numbers.ts';
import { xfoilName } from './selig.ts';

const column = (value: number, width: number, decimals: number): string =>
  fixed(value, decimals).padStart(width);

/** XFLR5 knows no type with Re scaled and Mach fixed. At Mach 0 that is XFOIL's type 2, which it does know. */
function polarType({ reScaling, mach }: Polar['flow']): string {
  if (reScaling === 'fixed') return ' 1 1 Reynolds number fixed          Mach number fixed';
  if (mach > 0) return ' 2 1 Reynolds number ~ 1/sqrt(CL)   Mach number fixed';
  return ' 2 2 Reynolds number ~ 1/sqrt(CL)   Mach number ~ 1/sqrt(CL)';
}

/** Readers count columns, so what an XFOIL build did not print stands as zero. */
function row({ alpha, cl, cd, cdp = 0, cm, transitionTop = 0, transitionBottom = 0 }: SolvedPoint): string {
  const drag = [cd, cdp].map((value) => column(value, 10, 5));
  const rest = [cm, transitionTop, transitionBottom].map((value) => column(value, 9, 4));
  return [column(alpha, 8, 3), column(cl, 9, 4), ...drag, ...rest].join('');
}

/**
 * XFOIL's polar save file. XFLR5 reads its header by character position, and flow5 by the same positions
 * once it has trimmed the line. Mach and Ncrit lie one place off XFOIL's, where both read them whole.
 */
export function polarFile(name: string, { flow, points }: Polar): string {
  const millions = column(flow.re / 1e6, 9, flow.re % 1000 === 0 || flow.re >= 1e7 ? 3 : 6);
  const trusted = points.filter(isTrusted);
  return [
    '',
    '       XFOIL         Version 6.99',
    '',
    ` Calculated polar for: ${xfoilName(name)}`,
    '',
    polarType(flow),
    '',
    ` xtrf = ${column(flow.tripTop, 7, 3)} (top)    ${column(flow.tripBottom, 9, 3)} (bottom)`,
    ` Mach = ${column(flow.mach, 6, 3)}      Re = ${millions} e 6     Ncrit = ${column(flow.ncrit, 8, 3)}`,
    '',
    '   alpha    CL        CD       CDp       CM     Top_Xtr  Bot_Xtr',
    '  ------ -------- --------- --------- -------- -------- --------',
    ...trusted.toSorted((one, other) => one.alpha - other.alpha).map(row),
    '',
  ].join('\n');
}
