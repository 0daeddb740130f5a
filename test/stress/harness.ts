import { mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Env, runCli } from '../support/app.ts';

export interface Verdict {
  /** Evaluations that were saved before the fault and are missing or changed after it. */
  lost: number;
  /** What the user was told. */
  message?: string;
  /** Why the fault could not be made on this machine. */
  skipped?: string;
}

/** A fault to survive. `cause` is what its message must name. */
export interface Scenario {
  name: string;
  cause?: RegExp;
  run(site: Site): Promise<Verdict>;
}

export const RUN = ['run', 'paper-benchmark', '--init', 'random'];

/** A data folder and a temporary folder of a scenario's own. */
export class Site {
  readonly folder: string;
  readonly home: string;
  readonly env: Env;

  constructor(folder: string) {
    this.folder = folder;
    this.home = join(folder, 'home');
    this.env = { FOILWRIGHT_HOME: this.home, TMPDIR: join(folder, 'tmp') };
    mkdirSync(join(folder, 'tmp'), { recursive: true });
  }

  cli(args: string[], env: Env = {}) {
    return runCli(args, { ...this.env, ...env });
  }

  async json(args: string[], env: Env = {}) {
    const { stdout, stderr, exitCode } = await this.cli([...args, '--json'], env);
    if (exitCode !== 0) throw new Error(`foilwright ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  async history(campaign: string): Promise<unknown[]> {
    return (await this.json(['replay', campaign])).history;
  }

  /** The solver and its watchdog work in the temporary folder, which is how they are found. */
  async strays(): Promise<number> {
    const worksHere = (pid: string): boolean => {
      try {
        return readlinkSync(`/proc/${pid}/cwd`).startsWith(this.folder);
      } catch {
        return false;
      }
    };
    const count = (): number =>
      readdirSync('/proc').filter((name) => /^\d+$/.test(name) && worksHere(name)).length;
    for (let wait = 0; wait < 30 && count() > 0; wait++) await sleep(100);
    return count();
  }
}

export function missingFrom(after: unknown[], before: unknown[]): number {
  return before.filter((each, place) => JSON.stringify(each) !== JSON.stringify(after[place])).length;
}

export function messageIn({ stderr }: { stderr: string }): string {
  return /^foilwright: (.*)/m.exec(stderr)?.[1] ?? '';
}
