import { type raw, html as template } from 'hono/html';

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

/** Charts side by side, so many to a row. */
export function row(columns: number, charts: Content[]): Markup {
  return html`<div class="row" style="--columns:${columns}">${charts}</div>`;
}

export interface Column<Row> {
  title: Content;
  cell(row: Row): Content;
  /** Words are set to the left; numbers, the default, to the right. */
  words?: boolean;
}

/** The first column names the row. */
export function table<Row>(rows: readonly Row[], columns: Column<Row>[]): Markup {
  const [first, ...rest] = columns;
  const align = ({ words }: Column<Row>): string => (words ? 'words' : 'number');
  return html`<table>
<thead><tr><th scope="col" class="words">${first.title}</th>${rest.map(
    (column) => html`<th scope="col" class="${align(column)}">${column.title}</th>`,
  )}</tr></thead>
<tbody>${rows.map(
    (each) =>
      html`<tr><th scope="row" class="words">${first.cell(each)}</th>${rest.map(
        (column) => html`<td class="${align(column)}">${column.cell(each)}</td>`,
      )}</tr>`,
  )}</tbody></table>`;
}
