import { uniq } from 'es-toolkit';
import { formatChange, formatFixed, formatList, sentences, withUnit } from '../format.ts';
import { CRITERIA, type Criterion, type LossMeasure } from './criteria.ts';
import type { GivenUp, Loss } from './given-up.ts';

/** Fewer than a table gives, as these are read in a sentence. */
const DECIMALS: Partial<Record<LossMeasure, number>> = { clMax: 2, stallAlpha: 1, resultingCl: 3, cm: 3 };

/** Such as "Less greatest lift at Re 2e5". */
export function lossTitle({ measure, where }: Loss): string {
  return `${CRITERIA[measure].words} ${where}`;
}

/** Such as "CLmax 1.18 → 1.03 (-12.7 %)". */
export function lossFigures({ measure: name, baseline, best, givesOut }: Loss): string {
  const { measure, least }: Criterion = CRITERIA[name];
  const { symbol, unit, factor = 1, decimals } = measure;
  const [from, to] = [baseline, best].map((value) => formatFixed(factor * value, DECIMALS[name] ?? decimals));
  const change =
    least.share > 0 && Math.abs(baseline) > least.amount ? ` (${formatChange(best / baseline - 1)})` : '';
  return `${symbol} ${unit === '°' ? withUnit(from, unit) : from} → ${withUnit(to, unit)}${change}${givesOut ? ', where XFOIL stops converging' : ''}`;
}

export function describeLoss(loss: Loss): string {
  return `${lossTitle(loss)}: ${lossFigures(loss)}`;
}

export const PROBED = ['the stall', 'drag beside the points', 'other Re and Ncrit', 'a rough nose'];

/** Each is a phrase, such as "the stall" or "drag with a rough nose (CL 0.3)". */
export function notChecked({ checked, unsettled }: GivenUp): string[] {
  if (!checked) return PROBED;
  const lacksStall = unsettled.some(({ measure }) => measure === 'clMax');
  const phrases = unsettled.map(({ measure, where }) => {
    if (measure === 'cd' || measure === 'liftToDrag') return `drag ${where}`;
    if (lacksStall) return 'the stall';
    return measure === 'stallAlpha' ? 'the angle of the stall' : 'how abruptly it stalls';
  });
  return uniq(phrases);
}

/** What the list of losses leaves unsaid: that there are none, and what is not known. */
export function describeCheck(givenUp: GivenUp): string {
  const open = formatList(notChecked(givenUp));
  return sentences(
    givenUp.losses.length === 0 && 'Nothing that was checked is worse than in the baseline',
    open &&
      (givenUp.checked ? `XFOIL did not converge well enough to check ${open}` : `Not checked: ${open}`),
  );
}
