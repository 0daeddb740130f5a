import { clamp } from 'es-toolkit';
import { axisTitle, formatFixed } from '../format.ts';
import type { Margin } from '../problem/design.ts';
import type { Column } from './table.ts';

export type Limit = Margin & { predicted?: boolean };

/** To three significant digits of the larger of the bound and the value, unless both are whole. */
function shown({ bound, value }: Limit, number: number): string {
  if (Number.isInteger(bound) && Number.isInteger(value)) return formatFixed(number, 0);
  const magnitude = Math.floor(Math.log10(Math.max(Math.abs(bound), Math.abs(value)) || 1));
  return formatFixed(number, clamp(2 - magnitude, 1, 5));
}

const about = ({ predicted }: Limit): string => (predicted ? '≈ ' : '');
const isBroken = ({ slack }: Limit): boolean => slack < 0;

export const LIMIT_COLUMNS: Column<Limit>[] = [
  { title: 'Quantity', cell: axisTitle },
  {
    title: 'Limit',
    cell: (limit) => `${limit.side === 'min' ? '≥' : '≤'} ${shown(limit, limit.bound)}`,
    tone: () => 'neutral',
  },
  {
    title: 'Value',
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

export function describeLimits(limits: Limit[]): string | null {
  if (limits.length === 0) return null;
  const broken = limits.filter(isBroken).length;
  return broken === 0 ? 'all met' : `${broken} of ${limits.length} broken`;
}
