import { clamp } from 'es-toolkit';
import { axisTitle, formatFixed } from '../format.ts';
import type { Margin } from '../problem/design.ts';
import { asShown } from '../problem/margin.ts';
import type { Column } from './table.ts';

export type Limit = Margin & { predicted?: boolean };

const magnitudeOf = (number: number): number => Math.floor(Math.log10(Math.abs(number) || 1));

const isBroken = ({ slack }: Limit): boolean => slack < 0;

/** Three significant digits of the larger of the bound and the value, unless both are whole, or two of a tolerance. */
function usualDecimals({ bound, value, exactly }: Limit): number {
  if (exactly !== undefined) return clamp(1 - magnitudeOf(bound - exactly), 0, 6);
  if (Number.isInteger(bound) && Number.isInteger(value)) return 0;
  return clamp(2 - magnitudeOf(Math.max(Math.abs(bound), Math.abs(value))), 1, 5);
}

/** A narrow miss takes as many decimals as show it. */
function shown(limit: Limit, number: number): string {
  const ofMiss = isBroken(limit) ? -magnitudeOf(limit.value - limit.bound) : 0;
  return formatFixed(number, clamp(ofMiss, usualDecimals(limit), 6));
}

function stated(limit: Limit): string {
  const { side, bound, exactly } = limit;
  if (exactly === undefined) return `${side === 'min' ? '≥' : '≤'} ${shown(limit, bound)}`;
  return `${shown(limit, exactly)} ± ${shown(limit, Math.abs(bound - exactly))}`;
}

const about = ({ predicted }: Limit): string => (predicted ? '≈ ' : '');

export const LIMIT_COLUMNS: Column<Limit>[] = [
  { title: 'Quantity', cell: axisTitle },
  {
    title: 'Limit',
    cell: stated,
    tone: () => 'neutral',
  },
  {
    title: 'Value',
    hint: "A limit on the flow is shown on the panelling that comes nearest to breaking it, so it can differ from the point's own figure",
    cell: (limit) => about(limit) + shown(limit, limit.value),
    tone: ({ predicted }) => (predicted ? 'predicted' : undefined),
  },
  {
    title: 'Margin',
    hint: 'Negative where the limit is broken',
    cell: (limit) =>
      about(limit) + (isBroken(limit) ? '-' : '+') + shown(limit, Math.abs(limit.value - limit.bound)),
    tone: (limit) => (isBroken(limit) ? 'failed' : limit.predicted ? 'predicted' : 'best'),
    strong: isBroken,
  },
];

export function describeLimits(margins: Limit[]): string | null {
  const limits = asShown(margins);
  if (limits.length === 0) return null;
  const broken = limits.filter(isBroken).length;
  return broken === 0 ? 'all met' : `${broken} of ${limits.length} broken`;
}
