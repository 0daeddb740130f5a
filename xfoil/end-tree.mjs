import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MILLISECONDS = 2000;
const POLL_MILLISECONDS = 20;

/**
 * @param {number} pid
 * @param {NodeJS.Signals | 0} signal
 * @returns {boolean} Whether any process was there to signal.
 */
function signalGroup(pid, signal) {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/**
 * Ends a process and all that it started. SIGTERM comes first, so that srun can cancel its job.
 * @param {number} pid Outside Windows, the leader of a process group.
 * @param {NodeJS.Signals} [first] In place of SIGTERM.
 * @returns {Promise<void>}
 */
export async function endTree(pid, first = 'SIGTERM') {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  const deadline = Date.now() + GRACE_MILLISECONDS;
  let alive = signalGroup(pid, first) && first !== 'SIGKILL';
  while (alive && Date.now() < deadline) {
    await sleep(POLL_MILLISECONDS);
    alive = signalGroup(pid, 0);
  }
  if (alive) signalGroup(pid, 'SIGKILL');
}
