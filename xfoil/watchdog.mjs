// Clears up after a Foilwright that died mid-solve, even by SIGKILL: a hung XFOIL would spin for ever.
// Each line of input is the whole truth about one run. Input ends when the parent does.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2000;
const POLL_MS = 20;

/** Signals a process and its descendants, and says whether any was there. */
function signalTree(pid, signal) {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/** SIGTERM comes first, so that a program such as srun can cancel its job. */
async function endTree(pid) {
  const deadline = Date.now() + GRACE_MS;
  let alive = signalTree(pid, 'SIGTERM');
  while (alive && Date.now() < deadline) {
    await sleep(POLL_MS);
    alive = signalTree(pid, 0);
  }
  if (alive) signalTree(pid, 'SIGKILL');
}

async function clearUp({ folder, pid }) {
  if (pid) await endTree(pid);
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

const runs = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const run = JSON.parse(line);
  if (run.over) runs.delete(run.folder);
  else runs.set(run.folder, run);
}
await Promise.allSettled([...runs.values()].map(clearUp));
