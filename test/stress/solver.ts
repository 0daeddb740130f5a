import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { THREE_POINT_GLIDER } from '../support/three-point-glider.ts';
import { messageIn, missingFrom, type Scenario, type Site, type Verdict } from './harness.ts';

const RUN = ['run', THREE_POINT_GLIDER, '--initial', '2', '--iterations', '1'];

function script(site: Site, body: string): string {
  const path = join(site.folder, 'xfoil');
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** The solver goes wrong in mid-campaign. With the real one back, no design may have been blamed. */
async function meeting(site: Site, solver: string, killAfterSeconds?: number): Promise<Verdict> {
  const { campaign } = await site.json(RUN);
  // Finishing confirms a waiting leader, which steers the search, so the control must be extended too.
  const apart = { FOILWRIGHT_HOME: join(site.folder, 'unbroken') };
  const control = await site.json(RUN, apart);
  const unbroken = await site.json(['resume', control.campaign, '--extend', '2'], apart);
  const command = site.cli(['resume', campaign, '--extend', '2'], { FOILWRIGHT_XFOIL: solver });
  if (killAfterSeconds) await sleep(1000 * killAfterSeconds).then(() => command.kill('SIGKILL'));
  const message = messageIn(await command);
  const { history } = await site.json(['resume', campaign]);
  return { lost: missingFrom(history, unbroken.history), message };
}

const HANG = 'while :; do :; done';

export const solverFaults: Scenario[] = [
  {
    name: 'XFOIL missing',
    cause: /XFOIL was not found/,
    run: (site) => meeting(site, join(site.folder, 'none')),
  },
  { name: 'XFOIL hanging', cause: /time|hung|hang/i, run: (site) => meeting(site, script(site, HANG)) },
  { name: 'a SIGKILL while XFOIL hangs', run: (site) => meeting(site, script(site, HANG), 3) },
  { name: 'XFOIL crashing', cause: /SIGSEGV/, run: (site) => meeting(site, script(site, 'kill -SEGV $$')) },
  {
    name: 'XFOIL printing asterisks',
    cause: /asterisks/,
    run: (site) => {
      const real = `LD_PRELOAD=libfoilwright-headless.so LD_LIBRARY_PATH="${join(import.meta.dirname, '../../xfoil')}"`;
      return meeting(
        site,
        script(site, `${real} "${which.sync('xfoil')}" | sed -u 's/CD = *[0-9.]*/CD =*********/'`),
      );
    },
  },
];
