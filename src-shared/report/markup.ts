import { type raw, html as template } from 'hono/html';
import type { Column } from '../figure/table.ts';
import { cssColor } from '../palette.ts';

/** HTML or SVG in which every piece of outside text is escaped already. */
export type Markup = ReturnType<typeof raw>;
export type Content = Markup | string | number | false | null | undefined | Content[];

/** Hono's escaping template. It is given no promise, and so returns none. */
export const html = template as (strings: TemplateStringsArray, ...values: Content[]) => Markup;

export function section(title: string, ...content: Content[]): Markup {
  return html`<section><h2>${title}</h2>${content}</section>`;
}

export function note(...content: Content[]): Markup {
  return html`<p class="note">${content}</p>`;
}

/** Terms with their values. A term with no value is left out. */
export function facts(entries: Record<string, Content>): Markup {
  const stated = Object.entries(entries).filter(([, value]) => value);
  return html`<dl>${stated.map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

export function figure(title: string, caption: Content, ...content: Content[]): Markup {
  return html`<figure><h3>${title}</h3>${content}<figcaption>${caption}</figcaption></figure>`;
}

function tableCell<Row>(row: Row, { words, cell, tone, strong }: Column<Row, Content>): Markup {
  const color = tone?.(row);
  const content = strong?.(row) ? html`<strong>${cell(row)}</strong>` : cell(row);
  return html`<td class="${words ? 'words' : 'number'}"${color && html` style="color:${cssColor(color)}"`}>${content}</td>`;
}

export function table<Row>(rows: readonly Row[], [first, ...rest]: Column<Row, Content>[]): Markup {
  return html`<table>
<thead><tr><th scope="col" class="words">${first.title}</th>${rest.map(
    ({ title, words }) => html`<th scope="col" class="${words ? 'words' : 'number'}">${title}</th>`,
  )}</tr></thead>
<tbody>${rows.map(
    (row) =>
      html`<tr><th scope="row" class="words">${first.cell(row)}</th>${rest.map((column) => tableCell(row, column))}</tr>`,
  )}</tbody></table>`;
}
