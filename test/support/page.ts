import { text } from 'node:stream/consumers';
import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';

/** Axe's serious and critical findings on the page as it stands, in both colour schemes. */
export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const findings: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(async () => {
      // Contrast is measured on settled colours. A spinner never settles, so it is not waited for.
      const fading = document.getAnimations().filter((each) => each instanceof CSSTransition);
      await Promise.allSettled(fading.map(({ finished }) => finished));
      return (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
    });
    for (const { id, impact, nodes } of violations) {
      if (impact !== 'serious' && impact !== 'critical') continue;
      findings.push(...nodes.map((node) => `${colorScheme}, ${id}: ${node.html} ${node.failureSummary}`));
    }
  }
  return findings;
}

/** Wholly on screen with nothing over it, before any scrolling. */
export function isInView(control: Locator): Promise<boolean> {
  return control.evaluate((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  });
}

/** Clicks a button that opens the file dialog, and picks a file with this name and content. */
export async function pickFile(button: Locator, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

/** Drops files, given as contents by name, on the window. */
export async function dropFiles(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(contents)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Clicks a control that saves a file, and gives that file. */
export async function savedFile(control: Locator): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), text: await text(await download.createReadStream()) };
}
