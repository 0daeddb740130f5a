import { existsSync, statSync } from 'node:fs';
import { nacaByName } from '../../../src-shared/airfoil/naca.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { bundledPath } from '../../paths.ts';
import type { SolveCache } from '../solve-cache.ts';
import { locateXfoil, POINT_TO_IT } from './locate.ts';
import { HEADLESS_LIBRARY, type Program } from './program.ts';
import { DEFAULT_PANELS } from './recipe.ts';
import { runXfoil } from './run.ts';

export interface Installation extends Program {
  version: string;
  /** Changes when the binary does. */
  fingerprint: string;
}

/** XFOIL 6.99's answer to the self-test. Other versions and builds come within the tolerance. */
const EXPECTED = { cl: 1.2294, cd: 0.00833, tolerance: 0.1 };

function hasHeadlessLibrary(): boolean {
  return existsSync(bundledPath('xfoil', HEADLESS_LIBRARY));
}

type Verdict = { version: string } | { fault: string; hung?: boolean };

/** A viscous solve with a known answer. */
async function selfTest(program: Program, signal: AbortSignal): Promise<Verdict> {
  const { answers, version } = await runXfoil(
    program,
    {
      section: nacaByName('naca6409').section,
      stream: { re: 1e6, reScaling: 'fixed', mach: 0, ncrit: 5, tripTop: 1, tripBottom: 1 },
      panels: DEFAULT_PANELS,
      steps: [{ given: 'alpha', value: 5 }],
    },
    signal,
  );
  const { point } = answers[0];
  if (!isSolved(point)) return { fault: point.cause, hung: point.status === 'timeout' };
  const error = Math.max(Math.abs(point.cl / EXPECTED.cl - 1), Math.abs(point.cd / EXPECTED.cd - 1));
  if (error <= EXPECTED.tolerance) return { version: version ?? 'unknown' };
  return { fault: `it gave CL ${point.cl} and CD ${point.cd}, not ${EXPECTED.cl} and ${EXPECTED.cd}` };
}

/** Finds how this binary can be run, by trying it bare first. */
async function testProgram(path: string, signal: AbortSignal): Promise<Program & { version: string }> {
  const bare = await selfTest({ path, preload: false }, signal);
  if ('version' in bare) return { path, preload: false, ...bare };
  const curable = process.platform === 'linux' && !bare.hung;
  const cured = curable && hasHeadlessLibrary() ? await selfTest({ path, preload: true }, signal) : bare;
  if ('version' in cured) return { path, preload: true, ...cured };
  throw new UserError(
    curable && !hasHeadlessLibrary() && bare.fault.includes('SIGFPE')
      ? `${path} crashes without a display, and the library that cures this is not built. Run: node "${bundledPath('xfoil', 'build.js')}"`
      : `${path} failed its self-test: ${cured.fault}. Reinstall XFOIL, or ${POINT_TO_IT}.`,
    'unavailable',
  );
}

/** Unless `afresh`, a pass is remembered for as long as the binary is unchanged. A failure ends that. */
export async function findInstallation(
  { path: wanted, cache, afresh }: { path?: string; cache: SolveCache; afresh: boolean },
  signal: AbortSignal,
): Promise<Installation> {
  const path = locateXfoil(wanted);
  const { size, mtimeMs } = statSync(path);
  const fingerprint = `${path} ${size} ${mtimeMs}`;
  const key = `self-test ${fingerprint}`;
  const remembered: Installation | null = JSON.parse(cache.get(key) ?? 'null');
  if (remembered && !afresh && (!remembered.preload || hasHeadlessLibrary())) return remembered;
  if (remembered) cache.set(key, 'null');
  const installation = { ...(await testProgram(path, signal)), fingerprint };
  cache.set(key, JSON.stringify(installation));
  return installation;
}
