// Clears up after a Foilwright that died mid-solve, even by SIGKILL: a hung XFOIL would spin for ever.
// Each line of input is the whole truth about one run. Input ends when the parent does.
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { endTree } from './end-tree.mjs';

/** @param {{folder: string, pid?: number}} run */
async function clearUp({ folder, pid }) {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 10 });
  // At once, since a process can take its time to go, and again for whatever it wrote meanwhile.
  await Promise.allSettled([pid && endTree(pid), remove()]);
  await remove();
}

const runs = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const run = JSON.parse(line);
  if (run.over) runs.delete(run.folder);
  else runs.set(run.folder, run);
}
await Promise.allSettled([...runs.values()].map(clearUp));
