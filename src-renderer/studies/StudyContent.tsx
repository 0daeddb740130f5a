import { type JSX, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Figure } from '../../src-shared/figure/figure.ts';
import { html } from '../../src-shared/report/markup.ts';
import { studyContent } from '../../src-shared/report/study/report.ts';
import type { StudyResults } from '../../src-shared/study/results.ts';
import { Plot } from '../chart/Plot.tsx';

/** The report's own words and tables, with a plot in the place of each drawing. */
export function StudyContent({ results }: { results: StudyResults }): JSX.Element {
  const sheet = useRef<HTMLDivElement>(null);
  // Each plot lives in an element that outlasts the markup, and so keeps its zoom while a study runs.
  const [hosts] = useState<HTMLElement[]>([]);
  const { markup, figures } = useMemo(() => {
    const figures: Figure[] = [];
    const content = studyContent((figure, { width, height }) => {
      hosts[figures.length] ??= document.createElement('div');
      figures.push(figure);
      return html`<div data-plot style="display:grid;aspect-ratio:${width}/${height}"></div>`;
    }, results);
    return { markup: { __html: String(content) }, figures };
  }, [results, hosts]);
  useLayoutEffect(() => {
    const places = sheet.current?.querySelectorAll('[data-plot]') ?? [];
    for (const order of figures.keys()) places[order].replaceChildren(hosts[order]);
  }, [figures, hosts]);
  return (
    <>
      {/* The report's template escapes all outside text. */}
      <div ref={sheet} className="report" dangerouslySetInnerHTML={markup} />
      {figures.map((figure, order) => createPortal(<Plot figure={figure} />, hosts[order]))}
    </>
  );
}
