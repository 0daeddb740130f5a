import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { REQUEST_ID_HEADER } from '../../src-shared/stoppable-fetch.ts';
import { isRunning, lineIn, realXfoil, shellScript } from '../evaluation/support.ts';
import { startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf, create } from '../support/served.ts';

test.skipIf(process.platform === 'win32')(
  "Stop ends a polar's solves though its request stays open",
  async () => {
    const note = join(scratchFolder(), 'note');
    const hangsInSweeps = shellScript(`script=$(cat)
case "$script" in *"ALFA 2.0"*) echo $$ > "${note}"; sleep 600;; esac
echo "$script" | "${realXfoil}"`);
    const app = await startApp({ FOILWRIGHT_XFOIL: hangsInSweeps });
    onTestFinished(() => app.stop());
    const page = await app.openPage({ route: `/campaigns/${await create(app, lookedUp())}` });
    // As in the desktop window, the engine never learns that the page has dropped the request.
    const reply = Promise.withResolvers<Response>();
    await page.route(/polars\/\d+$/, (route) => {
      const request = route.request();
      if (request.method() === 'GET') return route.continue();
      const headers = { [REQUEST_ID_HEADER]: request.headers()[REQUEST_ID_HEADER.toLowerCase()] };
      return reply.resolve(app.fetch(new URL(request.url()).pathname, { method: 'POST', headers }));
    });
    const ui = controlsOf(page);
    await ui.tab('Analysis');
    await ui.button('Solve polars').click();
    const pid = await lineIn(note);

    await ui.panel('Polars').getByRole('button', { name: 'Stop' }).click();
    expect(await (await reply.promise).json()).toEqual({ error: 'Stopped.' });
    await expect.poll(() => isRunning(pid)).toBe(false);
    await ui.button('Solve polars').waitFor();
  },
);
