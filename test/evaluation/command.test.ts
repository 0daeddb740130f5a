import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { readReply } from '../../src-main/evaluation/command/reply.ts';
import { commandEvaluator } from '../../src-main/evaluation/command-evaluator.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { scratchFolder } from '../support/scratch.ts';
import { flow, isRunning, lineIn, never } from './support.ts';

const { section } = nacaByName('naca2412');
const job = { design: { t: 12 }, cases: [{ section, flow: flow() }] };
const RESULT = '{"cl": 1, "cd": 0.01, "cm": -0.05}';
const POINT = { alpha: 5, cl: 1, cd: 0.01, cm: -0.05, status: 'confirmed' };

const evaluator = (command: string[], settings = {}) =>
  commandEvaluator({ command, timeoutSeconds: 100, parallel: 1, ...settings });
const solve = async (command: string[], settings = {}, signal = never) =>
  (await evaluator(command, settings).solve(job, signal)).evaluation.points[0];
const node = (script: string, ...rest: string[]) => [process.execPath, '-e', script, ...rest];

test('the command gets the job, its arguments as typed and a scratch folder, but no key', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'secret');
  vi.stubEnv('LICENCE_SERVER', 'kept');
  const file = join(scratchFolder(), '$(seen); *.json');
  const script = `const input = JSON.parse(fs.readFileSync(0, 'utf8'));
    fs.writeFileSync(process.argv[1], JSON.stringify({ input, env: process.env }));
    fs.writeFileSync(process.env.FOILWRIGHT_SCRATCH + '/mesh', ''); console.log('${RESULT}');`;
  expect(await solve(node(script, file))).toEqual(POINT);
  vi.unstubAllEnvs();
  const { input, env } = JSON.parse(readFileSync(file, 'utf8'));
  expect(input).toEqual({ design: job.design, points: [{ ...flow(), coordinates: section }] });
  expect([env.ANTHROPIC_API_KEY, env.LICENCE_SERVER]).toEqual([undefined, 'kept']);
  expect(existsSync(env.FOILWRIGHT_SCRATCH)).toBe(false);
});

test('a result survives megabytes of log, and input that is never read', async () => {
  expect(await solve(node(`console.log('residual\\n'.repeat(1e6)); console.log('${RESULT}')`))).toEqual(
    POINT,
  );
});

test('a command that fails gives its last words, and one that is missing is no fault of the design', async () => {
  const cause = 'The command exited with code 3: mesh failed';
  expect(await solve(node('console.error("mesh failed"); process.exitCode = 3'))).toEqual({
    status: 'failed',
    cause,
  });
  await expect(solve(['no-such-solver'])).rejects.toThrow(/"no-such-solver" was not found/);
});

test.each([RESULT, `[${RESULT}]`, `{"points":\n[${RESULT}]\n}`, `\uFEFF${RESULT}\r\n`])(
  '%j is read',
  (reply) => {
    expect(readReply(reply, job.cases)).toEqual([POINT]);
  },
);

test.each([
  ['', /printed nothing/],
  ['CL = 1', /ended its output with "CL = 1"/],
  ['{"cl": NaN}', /Expected JSON/],
  ['{"cl": 1, "cd": -1, "cm": 0}', /no usable "cd"/],
  ['{"cl": "1", "cd": 1, "cm": 0}', /no usable "cl"/],
  ['[null]', /no usable "cl"/],
  [`[${RESULT}, ${RESULT}]`, /one result for each operating point: 1, not 2/],
  ['{"error": "it\\ndiverged"}', /said: it diverged/],
])('%j is a failure with its cause', (reply, cause) => {
  expect(readReply(reply, job.cases)).toEqual([{ status: 'failed', cause: expect.stringMatching(cause) }]);
});

describe.skipIf(process.platform === 'win32')('processes', () => {
  const withStray = (then: string) => {
    const note = join(scratchFolder(), 'pid');
    return { note, command: ['sh', '-c', `sleep 600 & echo $! > "$0"; ${then}`, note] };
  };

  test('what a finished command left in the background is ended', async () => {
    const { note, command } = withStray(`echo '${RESULT}'`);
    expect(await solve(command)).toEqual(POINT);
    expect(isRunning(await lineIn(note))).toBe(false);
  });

  test('a stop ends a command and its children', async () => {
    const { note, command } = withStray('wait');
    const stop = new AbortController();
    const solving = solve(command, {}, stop.signal);
    const pid = await lineIn(note);
    stop.abort(new Error('stopped'));
    await expect(solving).rejects.toThrow('stopped');
    expect(isRunning(pid)).toBe(false);
  });

  test('a slow command times out', async () => {
    expect(await solve(['sleep', '600'], { timeoutSeconds: 0.05 })).toMatchObject({ status: 'timeout' });
  });

  test('as many as `parallel` run at once, and no more', async () => {
    const log = join(scratchFolder(), 'log');
    const script = `echo + >> "$0"; until [ $(wc -l < "$0") -ge 2 ]; do sleep 0.02; done; sleep 0.1; echo - >> "$0"`;
    const pair = evaluator(['sh', '-c', script, log], { parallel: 2 });
    await Promise.all([1, 2, 3].map(() => pair.solve(job, never)));
    expect(readFileSync(log, 'utf8').replaceAll('\n', '')).toMatch(/^\+\+-/);
  });
});
