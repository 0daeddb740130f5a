import { max } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { Spread } from '../../study/results.ts';
import { html, type Markup } from '../markup.ts';
import type { Pen } from '../style.ts';
import {
  AXIS_HEIGHT,
  bottomAxis,
  CHARACTER_WIDTH,
  dots,
  LINE_HEIGHT,
  rounded,
  spanOf,
  stroke,
  svg,
  textLines,
  wrapped,
} from './frame.ts';

export interface Box {
  name: string;
  pen: Pen;
  spread: Spread;
}

const TOP = 8;
const HALF_HEIGHT = 7;

/** A row for each distribution: its range, its quartiles as a box, and its mean as a dot. */
export function boxChart(boxes: Box[], title: string, width: number, leastHeight = 0): Markup {
  const longest = max(boxes, ({ name }) => name.length) ?? 0;
  const left = Math.min(longest * CHARACTER_WIDTH, 0.4 * width) + 12;
  const names = boxes.map(({ name }) => wrapped(name, left - 12));
  const rowHeight = 12 + LINE_HEIGHT * (max(names, ({ length }) => length) ?? 1);
  const bottom = Math.max(leastHeight - AXIS_HEIGHT, TOP + rowHeight * boxes.length);
  const toX = scaleLinear(spanOf(boxes.flatMap(({ spread }) => spread.quartiles)), [left, width - 14]);
  const rows = boxes.map(({ pen: { colour }, spread }, place) => {
    const y = rounded(TOP + ((place + 0.5) * (bottom - TOP)) / boxes.length);
    const [least, lower, median, upper, most] = spread.quartiles.map((value) => rounded(toX(value)));
    const [above, below] = [y - HALF_HEIGHT, y + HALF_HEIGHT].map(rounded);
    const box = `M${lower} ${above}H${upper}V${below}H${lower}Z`;
    return [
      textLines(left - 10, y, 'end', names[place], true),
      html`<path d="${box}" style="fill:${colour}" opacity="0.18"/>`,
      stroke(`${box}M${least} ${y}H${lower}M${upper} ${y}H${most}`, { colour }, 1.2),
      stroke(`M${median} ${above}V${below}`, { colour }, 2.4),
      dots([[toX(spread.mean), y]], { colour: 'var(--fw-text)' }, 5),
    ];
  });
  return svg(`${title}, by method`, width, bottom + AXIS_HEIGHT, bottomAxis(toX, title, [TOP, bottom]), rows);
}
