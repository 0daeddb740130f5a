import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { problemToYaml } from '../../src-shared/problem/parse.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { runCli } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';

test('resume goes on under a changed problem, as far as its budget or an option says', async () => {
  const home = scratchFolder();
  const file = join(home, 'job.yaml');
  const problem = { ...lookedUp({ initial: 3, iterations: 2 }), name: 'Job' };
  async function given(stated, ...command) {
    writeFileSync(file, problemToYaml(stated));
    const { stdout, stderr, exitCode } = await runCli([...command, '--json'], { FOILWRIGHT_HOME: home });
    return { ...JSON.parse(stdout || '{}'), stderr, exitCode };
  }
  const resume = (stated, ...options) => given(stated, 'resume', 'Job', '--problem', file, ...options);
  await given(problem, 'run', file, '--strategy', 'gp-only');

  const thick = withLimit(problem, { measure: 'thickness', min: 0.16 });
  const afterTheEnd = await resume(thick);
  expect(afterTheEnd).toMatchObject({
    evaluations: 7,
    briefChanges: [{ afterDesign: 5, changes: ['Thickness: at least 16 % c (new)'] }],
    stderr: expect.stringContaining('Thickness: at least 16 % c (new)'),
  });
  expect(afterTheEnd.best.design.t).toBeGreaterThanOrEqual(16);
  expect(await resume(thick)).toMatchObject({
    evaluations: 7,
    stderr: expect.stringContaining('brief in force'),
  });
  const longer = { ...problem, budget: { initial: 3, iterations: 7 } };
  expect((await resume(longer, '--iterations', '1')).evaluations).toBe(8);
  expect((await resume(longer)).evaluations).toBe(10);
  expect(await resume({ ...longer, evaluator: 'manual' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('That is another job'),
  });

  const { stdout } = await runCli(['replay', 'Job'], { FOILWRIGHT_HOME: home });
  const [first, second] = stdout.split('The brief changed after design #5');
  expect([first.includes('infeasible'), second.includes('#6 ')]).toEqual([false, true]);
});
