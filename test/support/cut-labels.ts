import type { Page } from 'playwright-core';

/** The texts on the page that their boxes cut short, each after the name of its region. */
export function cutLabels(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    await document.fonts.ready;
    const found = new Set<string>();
    const report = (element: Element, text: string) => {
      const region = element.closest('section')?.querySelector('h2, h3')?.textContent ?? 'page';
      found.add(`${region}: ${text.trim()}`);
    };
    const isShown = (element: Element) =>
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

    function isCut(text: Text): boolean {
      const range = document.createRange();
      range.selectNodeContents(text);
      const { left, right, bottom } = range.getBoundingClientRect();
      for (let box = text.parentElement; box; box = box.parentElement) {
        const { overflowX, webkitLineClamp } = getComputedStyle(box);
        if (overflowX === 'visible') continue;
        const edges = box.getBoundingClientRect();
        // What scrolls can be read, and what is a pixel wide is meant for screen readers.
        if (/auto|scroll/.test(overflowX) || (edges.width === 1 && edges.height === 1)) return false;
        if (left < edges.left - 1 || right > edges.right + 0.5) return true;
        if (webkitLineClamp !== 'none' && bottom > edges.bottom + 2) return true;
      }
      return false;
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode() as Text; text; text = texts.nextNode() as Text) {
      const element = text.parentElement as Element;
      if (!text.data.trim() || !isShown(element) || element.closest('textarea, #js-plotly-tester')) continue;
      const shortened = element instanceof SVGElement && text.data.endsWith('…');
      if (shortened || isCut(text)) report(element, element.textContent);
    }

    const pen = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
    for (const field of document.querySelectorAll('input, select') as NodeListOf<HTMLInputElement>) {
      if (!isShown(field) || !/^(text|search|select)/.test(field.type)) continue;
      const chosen = field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : field.value;
      const text = chosen || field.placeholder || '';
      const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
      pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      const room = field.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
      if (text && pen.measureText(text).width > room + 1) report(field, text);
    }
    return [...found];
  });
}
