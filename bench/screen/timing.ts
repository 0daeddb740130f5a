import type { Page } from 'playwright-core';
import type { BenchRow } from '../row.ts';

export interface Gesture {
  /** A selector, for a click, a key or a box's new text; or a route to open. */
  target: string;
  key?: string;
  text?: string;
  /** A selector that matches once the outcome is in the page. */
  done: string;
}

/** Milliseconds on the page's own clock, from the gesture to the end of the frame that shows its outcome. */
export function timed(page: Page, gesture: Gesture): Promise<number> {
  return page.evaluate(async ({ target, key, text, done }) => {
    const start = performance.now();
    if (target.startsWith('#/')) location.hash = target;
    else if (text !== undefined) {
      (document.querySelector(target) as HTMLInputElement).select();
      document.execCommand('insertText', false, text);
    } else {
      const event = key
        ? new KeyboardEvent('keydown', { key, bubbles: true })
        : new MouseEvent('click', { bubbles: true });
      (document.querySelector(target) as Element).dispatchEvent(event);
    }
    do {
      await new Promise(requestAnimationFrame);
      if (performance.now() - start > 60_000) throw new Error(`A minute passed with no ${done}`);
    } while (!document.querySelector(done));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, gesture);
}

/** A tab that is not shown asks for nothing, and so stays busy. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => ![...document.querySelectorAll('[aria-busy=true]')].some((element) => element.checkVisibility()),
  );
}

export function row(name: string, milliseconds: number, limit: number | false): BenchRow {
  const figure = { name, measured: `${Math.round(milliseconds)} ms` };
  return limit ? { ...figure, target: `${limit} ms`, met: milliseconds <= limit } : figure;
}
