import { PALETTES } from '../palette.ts';

const { series: _series, ...light } = PALETTES.light;

/** Styles a report's content, in a file of its own and in the app alike. */
export const REPORT_STYLE = `
.report { color: var(--fw-text); font-size: 14px; line-height: 1.5; font-variant-numeric: normal; overflow-wrap: break-word; }
.report h1 { margin: 0; font-size: 26px; line-height: 1.2; font-weight: 650; }
.report h2 { margin: 32px 0 12px; padding-bottom: 6px; border-bottom: 1px solid var(--fw-border); font-size: 17px; font-weight: 650; break-after: avoid; }
.report > section:first-child h2 { margin-top: 4px; }
.report h3 { margin: 0 0 6px; font-size: 14px; font-weight: 600; break-after: avoid; }
.report p { margin: 6px 0; }
.report .note, .report figcaption { color: var(--fw-dimmed); font-size: 12.5px; }
.report figcaption { margin-top: 6px; }
.report .warning { margin: 10px 0; padding: 8px 12px; border-left: 3px solid var(--fw-region); background: var(--fw-sunken); }
.report .prose { white-space: pre-wrap; overflow-wrap: anywhere; }
.report dd .prose { margin: 0 0 3px; }
.report section > figure { margin: 22px 0; break-inside: avoid; }
.report section > h2 + figure { margin-top: 0; }
.report dl { display: grid; grid-template-columns: 9.5em minmax(0, 1fr); gap: 3px 16px; margin: 12px 0; }
.report dt { color: var(--fw-dimmed); }
.report dd { margin: 0; }
.report table { width: 100%; border-collapse: collapse; font-size: 13px; }
.report tr, .report article { break-inside: avoid; }
.report th, .report td { padding: 5px 8px; border-bottom: 1px solid var(--fw-border); font-weight: 400; vertical-align: baseline; }
.report tr > :first-child { padding-left: 0; }
.report tr > :last-child { padding-right: 0; }
.report thead th { color: var(--fw-dimmed); font-size: 12px; font-weight: 500; vertical-align: bottom; }
.report tbody th { font-weight: 500; }
.report .words { text-align: left; overflow-wrap: anywhere; min-width: 6em; }
.report .number { text-align: right; font-variant-numeric: tabular-nums; }
.report td.number { white-space: nowrap; }
.report article { padding: 10px 0; border-bottom: 1px solid var(--fw-border); }
.report article dl { margin: 4px 0 0; font-size: 13px; }
.report .row { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); align-items: end; gap: 8px 16px; }
.report .row > * > svg { display: block; overflow: visible; }
.report .legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 4px 0; font-size: 12.5px; }
`;

const variables = (Object.keys(light) as (keyof typeof light)[])
  .map((name) => `--fw-${name}: light-dark(${light[name]}, ${PALETTES.dark[name]});`)
  .join(' ');

/** What the app's own frame provides on a screen. */
export const DOCUMENT_STYLE = `
:root { color-scheme: light dark; ${variables} }
body { margin: 0; background: var(--fw-surface); font-family: Inter, system-ui, sans-serif; }
main { max-width: 920px; margin: 0 auto; padding: 40px 24px 64px; }
@page { margin: 16mm 14mm; @bottom-right { content: counter(page); font: 9pt system-ui, sans-serif; } }
@media print {
  :root { color-scheme: light; print-color-adjust: exact; }
  main { max-width: none; padding: 0; zoom: 0.82; }
}
`;
