#!/usr/bin/env node
// Keeps to what Node 12 can parse, so that an old Node gets as far as being replaced.

/** @returns {Promise<void>} */
async function start() {
  const { onFitNode } = await import('./launcher/fit-node.js');
  await onFitNode(() => import('./launcher/launch.js').then(({ launch }) => launch()));
}

// Help opens no database, so Node 20 can answer it without the cost of starting a second Node.
const asksForHelp = /^([a-z]+ )?(--help|-h|--version|-V)$/.test(process.argv.slice(2).join(' '));
if (asksForHelp && Number.parseInt(process.versions.node, 10) >= 20) {
  import(new URL('../out/cli.js', import.meta.url).href).catch(start);
} else {
  start();
}
