import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { carryOver } from '../../src-shared/campaign/carry-over.ts';
import { casesOf, evaluationOf } from '../../src-shared/campaign/subject.ts';
import { openTestEngine } from '../support/engine.ts';
import { STEERED } from './released.ts';

test('results of 0.1.0 at a scaled Mach show as they were, and are never compared with new ones', async () => {
  const engine = openTestEngine();
  const text = readFileSync(join(STEERED, 'scaled-mach.foilwright'), 'utf8');
  const { campaign } = await engine.call('POST', '/import', text);
  const subjects = ['baseline', 0, 1];
  const drags = (state) => subjects.map((subject) => evaluationOf(state, subject).points[0].cd);
  const stored = JSON.parse(text).entries.flatMap(({ event }) => event.evaluation?.points[0].cd ?? []);
  const before = await engine.act(campaign, 'resume');
  expect(drags(before)).toEqual(stored);
  expect(carryOver(before, before.problem)).toEqual([]);

  await engine.act(campaign, 'extend', { designs: 1 });
  const after = await engine.act(campaign, 'resume', { unattended: 1 });
  const cases = subjects.flatMap((subject) => casesOf(after, subject));
  const { result } = await new Xfoil().solve(cases, new AbortController().signal);
  for (const [place, cd] of drags(after).entries()) {
    expect(cd).toBeCloseTo(result[place].point.cd, 4);
    expect(cd).toBeLessThan(0.99 * stored[place]);
  }
  expect(drags(engine.services.library.read(campaign).stateAt(before.seq))).toEqual(stored);
});
