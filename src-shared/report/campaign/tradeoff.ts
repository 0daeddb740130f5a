import type { CampaignState } from '../../campaign/state.ts';
import { figureSvg } from '../../figure/svg.ts';
import { sentences } from '../../format.ts';
import { curveOf } from '../../tradeoff/curve.ts';
import { hasTradeoff } from '../../tradeoff/sweep.ts';
import { curveColumns, curveFigure, curveTitle, describeGaps } from '../../tradeoff/views.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, figure, section, table } from '../markup.ts';

export function tradeoffSection(state: CampaignState): Content {
  if (!hasTradeoff(state)) return null;
  const curve = curveOf(state);
  if (curve.length === 0) return null;
  return section(
    'Trade-off',
    figure(
      curveTitle(state),
      sentences('Each design is confirmed and meets the other limits', describeGaps(state, curve)),
      chartRow(figureSvg, [curveFigure(state, curve)], { height: 260 }),
      table(curve, curveColumns(state)),
    ),
  );
}
