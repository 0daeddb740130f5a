import type { Readable } from 'node:stream';
import { execa } from 'execa';
import PQueue from 'p-queue';
import which from 'which';
import { UserError } from '../../src-shared/errors.ts';
import type { FlowCase, PointResult } from '../../src-shared/flow.ts';
import { MEGABYTE, quoted } from '../../src-shared/formats/text.ts';
import type { CommandSpec } from '../../src-shared/problem/schema.ts';
import { endTree } from '../../xfoil/end-tree.mjs';
import { failAll, lastWords, readReply } from './command/reply.ts';
import { askInTurn, requestOf } from './command/request.ts';
import type { Evaluator, Job } from './contract.ts';
import { userEnvironment } from './process/environment.ts';
import { runInQueue } from './process/queue.ts';
import { type Workspace, withWorkspace } from './process/workspace.ts';

/** Keeps only the end of a stream: a talkative solver neither fills memory nor loses its result. */
function tailOf(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk;
    if (text.length > 2 * MEGABYTE) text = text.slice(-MEGABYTE);
  });
  return () => text;
}

function cannotStart(program: string, cause: string): UserError {
  return new UserError(
    `The evaluator's program ${quoted(program)} ${cause}. Give its full path in the problem file, and check that it is executable.`,
    'unavailable',
  );
}

async function runCommand(
  { command: [program, ...options], timeoutSeconds }: CommandSpec,
  { design, cases }: Job,
  { folder, guard }: Workspace,
  signal: AbortSignal,
): Promise<PointResult[]> {
  if (!which.sync(program, { nothrow: true })) throw cannotStart(program, 'was not found');
  const child = execa(program, options, {
    env: { ...userEnvironment(), FOILWRIGHT_SCRATCH: folder },
    extendEnv: false,
    buffer: false,
    timeout: Math.ceil(timeoutSeconds * 1000),
    cancelSignal: signal,
    killDescendants: true,
    reject: false,
  });
  const { pid, nodeChildProcess } = child;
  guard(pid);
  // What it left in the background would hold its output open. Windows reuses the pid at once.
  let strays: Promise<void> | undefined;
  nodeChildProcess.once('exit', () => {
    if (pid && process.platform !== 'win32') strays = endTree(pid);
  });
  const [output, errors] = [tailOf(child.stdout), tailOf(child.stderr)];
  const points = cases.map(requestOf);
  child.stdin.end(`${JSON.stringify({ design, points })}\n`);
  const ending = await child;
  await strays;
  signal.throwIfAborted();
  if (pid === undefined) throw cannotStart(program, `could not be started (${ending.code})`);

  if (ending.timedOut) {
    return failAll(
      cases,
      `The command ran past its timeoutSeconds of ${timeoutSeconds} and was stopped`,
      'timeout',
    );
  }
  if (ending.exitCode === 0) return readReply(output(), cases);
  const how = ending.signal ? `was ended by ${ending.signal}` : `exited with code ${ending.exitCode}`;
  const said = lastWords(errors()) || lastWords(output());
  return failAll(cases, `The command ${how}${said && `: ${said}`}`);
}

/** Runs a program for each design. The caller must already have the user's permission to run it. */
export function commandEvaluator(spec: CommandSpec): Evaluator {
  const queue = new PQueue({ concurrency: spec.parallel });
  return {
    async solve(job, signal) {
      let solverRuns = 0;
      const call = (cases: FlowCase[]): Promise<PointResult[]> => {
        solverRuns++;
        return withWorkspace({}, (workspace) =>
          runCommand(spec, { design: job.design, cases }, workspace, signal),
        );
      };
      const points = await runInQueue(queue, signal, () => askInTurn(call, job.cases));
      return { evaluation: { source: 'command', points, solverRuns }, pressures: points.map(() => null) };
    },
    confirm: async (_job, first) => first,
  };
}
