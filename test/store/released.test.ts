import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { StudyFolder } from '../../src-main/study/folder.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import { FIRST_RELEASE } from '../../src-shared/study/study.ts';
import { runCli } from '../support/app.ts';
import { openTestEngine } from '../support/engine.ts';
import { copyOf, RELEASED } from './released.ts';

async function expectWholeGlider(engine, id) {
  const state = engine.state(id);
  expect(state).toMatchObject({
    lock: { thickness: { min: 9, max: 11 } },
    method: { spendingCap: 3 },
    notes: [{ text: 'Matches the old root rib.', design: 1 }],
    questions: [{ question: 'Why so much camber?' }],
  });
  expect(state.observations).toHaveLength(3);
  expect(bestOf(state).outcome.objective).toBeCloseTo(0.99194, 4);
  expect(state.rounds[0].answer.edit.hypothesis).toBe('Keep it deep for the spar.');
  expect((await engine.call('GET', `/campaigns/${id}/pressures/0`)).pressures).toHaveLength(2);
  const { transcript } = await engine.call('GET', `/campaigns/${id}/transcripts/${state.calls.at(-1).seq}`);
  expect(transcript.prompt).toContain('Why so much camber?');

  expect(state.priorVersions).toEqual([FIRST_RELEASE.priorVersion]);

  await engine.act(id, 'method', { advisor: 'builtin' });
  expect(restingStatus(await engine.answer(id, { region: { thickness: { min: 9, max: 10 } } }, 9))).toBe(
    'finished',
  );
  expect(engine.state(id).priorVersions).toEqual([FIRST_RELEASE.priorVersion, bundledPrior().version]);
}

test('the database of 0.1.0 opens whole, and its campaigns go on', async () => {
  const engine = openTestEngine(copyOf(RELEASED));
  const { library } = engine.services;
  expect((await engine.call('GET', '/settings')).settings.spendingCap).toBe(7);
  expect(engine.state(library.find('Glider, thinner')).parent.campaign).toBe(library.find('Glider'));
  await expectWholeGlider(engine, library.find('Glider'));

  const points = [{ status: 'confirmed', alpha: 5.5, cl: 1, cd: 0.02, cm: 0 }];
  const tunnel = await engine.act(library.find('Tunnel'), 'result', { subject: 1, points });
  expect(tunnel.observations.map(({ outcome }) => outcome.objective)).toEqual([100, 50, null]);
});

test('an export of 0.1.0 imports whole, and goes on', async () => {
  const engine = openTestEngine();
  const { campaign } = await engine.call(
    'POST',
    '/import',
    readFileSync(join(RELEASED, 'glider.foilwright'), 'utf8'),
  );
  await expectWholeGlider(engine, campaign);
});

test('a study of 0.1.0 gives its results again', () => {
  const folder = new StudyFolder(join(copyOf(RELEASED), 'study'));
  const { results, output } = folder.findings(folder.store.study());
  expect(results.arms.map(({ scores }) => scores.final.mean)).toEqual([expect.closeTo(77.639, 3), 100]);
  expect(output('report.html')).toContain('Two seeds');
  folder.close();
});

test('that study reruns nothing under a new prior, and says so once new runs join it', async () => {
  const copy = copyOf(RELEASED);
  const methods = '[{name: GP only, strategy: gp-only, init: random}, {name: Auto, init: random}]';
  const study = async (repeats: number, ...options: string[]) => {
    writeFileSync(
      join(copy, 'study.yaml'),
      `{name: Two seeds, problem: paper-benchmark, repeats: ${repeats}, methods: ${methods}}`,
    );
    return runCli(['study', join(copy, 'study.yaml'), '--out', join(copy, 'study'), '--json', ...options]);
  };
  expect(JSON.parse((await study(2, '--estimate')).stdout)).toMatchObject({ runs: 4, finished: 4 });
  expect((await study(3)).stderr).toContain('Some runs are from another version');
  expect(readFileSync(join(copy, 'study', 'report.html'), 'utf8')).toContain(
    `${FIRST_RELEASE.priorVersion} and ${bundledPrior().version}`,
  );
});
