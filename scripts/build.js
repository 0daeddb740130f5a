import { onFitNode } from '../bin/launcher/fit-node.js';
import { say } from '../bin/launcher/processes.js';

onFitNode(async () => {
  const { packageFolder } = await import('../bin/launcher/launch.js');
  const { ensureBuilt } = await import('./checkout.js');
  const { undoGlobalLink } = await import('./global-link.js');

  await ensureBuilt();
  undoGlobalLink(packageFolder);
  say('The build is up to date.');
});
