import { onFitNode } from '../bin/launcher/fit-node.js';
import { say } from '../bin/launcher/processes.js';

onFitNode(async () => {
  const { ensureBuilt } = await import('./checkout.js');
  const { ensureInstalled, xfoil } = await import('./system-packages.js');
  const { launch } = await import('../bin/launcher/launch.js');

  await ensureBuilt();
  await ensureInstalled(xfoil).catch((error) => {
    say(`${error.message}\nUntil then, only the paper's benchmark runs, from its bundled results.`);
  });
  await launch();
});
