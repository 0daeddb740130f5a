import { onFitNode } from '../bin/launcher/fit-node.js';

onFitNode(async () => {
  const { ensureBuilt } = await import('./checkout.js');
  const { chromium, ensureInstalled, xfoil } = await import('./system-packages.js');
  const { run } = await import('./tools.js');

  await ensureInstalled(xfoil);
  await ensureInstalled(chromium);
  await ensureBuilt();
  await run('npm', ['run', 'lint']);
  await run('npm', ['run', 'types']);
  await run('vitest', ['run', ...process.argv.slice(2)]);
});
