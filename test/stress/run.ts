import { join } from 'node:path';
import { removeFolder, temporaryFolder } from '../support/app.ts';
import { Site } from './harness.ts';
import { kills } from './kills.ts';
import { rivals } from './rivals.ts';
import { solverFaults } from './solver.ts';
import { storageFaults } from './storage.ts';

const filters = process.argv.slice(2);
const scenarios = [...storageFaults, ...rivals, ...solverFaults, kills].filter(
  ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
);

const folder = temporaryFolder();
const total = { lost: 0, strays: 0, failed: 0 };
for (const [place, { name, cause, run }] of scenarios.entries()) {
  const site = new Site(join(folder, String(place)));
  const verdict = await run(site).catch((error) => ({
    lost: 0,
    message: error.message,
    broke: true,
    skipped: '',
  }));
  const { lost, message = '', skipped } = verdict;
  const strays = await site.strays();
  const failed = !skipped && ('broke' in verdict || lost > 0 || strays > 0 || cause?.test(message) === false);
  console.log(`${skipped ? 'skipped' : failed ? 'FAILED' : 'ok'}: ${name}, ${lost} lost, ${strays} stray`);
  if (skipped || message) console.log(`    ${(skipped || message).replaceAll(site.folder, '.')}`);
  total.lost += lost;
  total.strays += strays;
  total.failed += Number(failed);
}
removeFolder(folder);

console.log(
  `\n${total.lost} lost evaluations, ${total.strays} stray processes, ${total.failed} of ${scenarios.length} faults not survived`,
);
process.exitCode = total.failed > 0 || scenarios.length === 0 ? 1 : 0;
