import { sumBy } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { listModels } from '../../src-main/advisor/claude.ts';
import { estimateUsage } from '../../src-main/advisor/estimate.ts';
import { costOf, DEFAULT_MODEL, NO_TOKENS } from '../../src-main/advisor/models.ts';
import { sentencesAdded } from '../../src-shared/campaign/expert-words.ts';
import type { MethodInput } from '../../src-shared/campaign/method.ts';
import { checkRegion } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { regionAround } from '../support/claude-replies.ts';
import { STAND_IN_KEY } from '../support/claude-stand-in.ts';
import {
  belief,
  benchmark,
  claudeOnStandIn,
  consult,
  glider,
  knowledge,
  rendezvous,
  someDesigns,
} from './fixtures.ts';

describe('the update', () => {
  test('turns a reply into advice, with a set only where the values have a gap', async () => {
    const region = { m: [4, 5, 6], p: [1, 2, 3, 4, 5, 6, 7], t: [9], alpha: [7, 5, 5.5] };
    const update = () => ({ hypothesis: 'More camber.', cites: [1, 5, 1], region });
    const { claude } = await claudeOnStandIn({ replies: { update } });
    expect(await claude.advise(consult(knowledge(benchmark, 5)))).toEqual({
      hypothesis: 'More camber.',
      region: { m: { min: 4, max: 6 }, t: { min: 9, max: 9 }, alpha: { min: 5, max: 7, only: [5, 5.5, 7] } },
      cites: [0, 4],
      advisor: 'claude',
      model: DEFAULT_MODEL,
    });
  });

  test('sends only what current models accept, and marks the fixed prefix for caching', async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const consultation = consult(knowledge(benchmark, 5));
    await claude.advise(consultation);
    await claude.advise({ ...consultation, known: knowledge(benchmark, 6) });
    await claude.advise(consult(knowledge(benchmark, 5, { model: 'claude-haiku-4-5' })));

    const [{ body, authorization, inputTokens, prompt }, , older] = standIn.requests;
    expect(Object.keys(body).sort()).toEqual([
      'max_tokens',
      'messages',
      'model',
      'output_config',
      'stream',
      'system',
    ]);
    expect(authorization).toBe(`Bearer ${STAND_IN_KEY}`);
    expect([body.output_config.effort, older.body.output_config.effort]).toEqual(['medium', undefined]);
    const [first, second] = consultation.calls;
    expect(first).toMatchObject({ purpose: 'update', inputTokens, cachedTokens: 0, fault: null });
    expect(second.cachedTokens).toBeGreaterThan(0);
    expect(second.cost).toBeLessThan(first.cost);
    expect(consultation.transcripts[0].prompt).toBe(prompt);
  });

  test("describes CST designs in a designer's terms, with every point, failure and broken limit", async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const space = designSpace(glider);
    const { region } = await claude.advise(consult(knowledge(glider, 7)));
    const [{ prompt, parameters, observations }] = standIn.requests;
    expect(parameters.map(({ name }) => name)).toEqual(space.designerAxes.map(({ name }) => name));
    expect(observations[0]).toHaveProperty('thickness');
    expect(observations[0]['cd at point 2']).toBeGreaterThan(0);
    expect(prompt).toMatch(/^3\|.*\|-\|failed: At cruise: XFOIL did not converge\|/m);
    expect(prompt).toMatch(/^4\|.*\|infeasible: CM at cruise -0.1 below -0.08\|/m);
    expect(region).toHaveProperty('thickness');
    checkRegion(space, region);
  });

  test("lets a region pass a feature's estimated span a little, as real shapes do", async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const { name, min, max } = designSpace(glider).features[1];
    const bounds = { min: (min + max) / 2, max: max + 1 };
    standIn.replies.region = ({ parameters }) => ({
      region: { ...regionAround(parameters, undefined), [name]: bounds },
    });
    expect(await claude.regionFromText(consult(knowledge(glider, 5)), 'Far aft.')).toEqual({
      [name]: bounds,
    });
  });

  test('stays bounded at thousands of observations, and says what it leaves out', async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const known = knowledge(glider, 3000);
    await claude.advise(consult(knowledge(glider, 60)));
    await claude.advise(consult(known));
    await claude.answer(consult(known), 'Why is #1235 poor?');
    const [small, large, question] = standIn.requests;
    const numbers = large.observations.map((row) => row['#']);
    expect(large.inputTokens).toBeLessThan(1.1 * small.inputTokens);
    expect(new Set(numbers).size).toBe(60);
    expect(numbers).toEqual(expect.arrayContaining([3000, Number(known.best) + 1]));
    expect(large.prompt).toContain('leaves out 2940');
    expect(question.observations.map((row) => row['#'])).toContain(1235);
  });
});

test("the expert's words reach every prompt intact, marked as theirs", async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const words = 'Try "thin" <b>sections</b>,\n\n  t ≤ 10 & $& =cmd()';
  const edited = {
    ...belief,
    hypothesis: words,
    expertSentences: sentencesAdded('', words),
    region: { t: { min: 8, max: 10 } },
    expertHypothesis: true,
    expertRegion: true,
  };
  const consultation = consult({ ...knowledge(benchmark, 5), previousBelief: edited });
  await claude.advise(consultation);
  await claude.predict(consult(knowledge(benchmark, 5)), edited, someDesigns(benchmark, 4));
  expect((await claude.answer(consultation, 'Why?')).answer).toContain('Stand-in answer');
  for (const { prompt } of standIn.requests) expect(prompt).toContain('<expert_region>\nt: 8 to 10\n');
  expect(await claude.regionFromText(consultation, words)).not.toEqual({});
  expect(standIn.requests).toHaveLength(6);
  for (const { prompt } of standIn.requests) expect(prompt).toContain(`<expert_hypothesis>\n${words}\n</`);
});

test('a written context replaces the built one, and notes extend either', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  await claude.advise(consult(knowledge(benchmark, 5, { notes: 'Foam core.' })));
  await claude.advise(consult(knowledge(benchmark, 5, { notes: 'Foam core.', context: 'A kite.' })));
  const [built, written] = standIn.requests.map(({ system }) => system);
  expect(built).toMatch(/XFOIL.*Foam core/s);
  expect(written).toMatch(/A kite.*Foam core/s);
  expect(written).not.toContain('XFOIL');
});

describe('predictions', () => {
  const designs = someDesigns(benchmark, 16);

  test('take one call for each ordering, at once, and give their mean and sample deviation', async () => {
    const together = rendezvous(3);
    let offset = 0;
    const { claude, standIn } = await claudeOnStandIn();
    standIn.replies.predict = async ({ candidates }) => {
      await together();
      offset += 2;
      return { predictions: candidates.map(({ id }) => ({ id, value: 100 * id + offset })).reverse() };
    };
    const estimates = await claude.predict(consult(knowledge(benchmark, 5)), belief, designs);
    expect(estimates).toEqual(designs.map((_, place) => ({ mean: 100 * (place + 1) + 4, sd: 2 })));
    expect(standIn.requests).toHaveLength(3);
  });

  test('use orderings that differ, and that repeat for a seed', async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const orders = async (count: number, method: MethodInput) => {
      await claude.predict(consult(knowledge(benchmark, count, method)), belief, designs);
      return new Set(
        standIn.requests.splice(0).map(({ observations }) => observations.map((row) => row['#']).join()),
      );
    };
    expect((await orders(3, { orderings: 6 })).size).toBe(6);
    expect((await orders(1, {})).size).toBe(1);
    expect(await orders(8, { seed: 1 })).toEqual(await orders(8, { seed: 1 }));
    expect(await orders(8, { seed: 1 })).not.toEqual(await orders(8, { seed: 2 }));
  });

  test('take a single call under auto', async () => {
    const { claude, standIn } = await claudeOnStandIn();
    const known = knowledge(benchmark, 5, { strategy: 'auto', predictions: 'per-design' });
    const estimates = await claude.predict(consult(known), belief, designs);
    expect(standIn.requests).toHaveLength(1);
    expect(estimates?.map(({ sd }) => sd)).toEqual(designs.map(() => 0));
  });

  test('per design: agree with the batch, eight at a time, through a burst of 429s', async () => {
    const { claude, standIn } = await claudeOnStandIn({ replies: { predict: rendezvous(8) } });
    standIn.fail(429, { times: 5 });
    const consultation = consult(knowledge(benchmark, 5, { predictions: 'per-design' }));
    const singly = await claude.predict(consultation, belief, designs);
    expect(consultation.calls).toHaveLength(48);
    expect(standIn.requests).toHaveLength(53);
    expect(Math.max(...standIn.requests.map(({ inFlight }) => inFlight))).toBe(8);
    expect(await claude.predict(consult(knowledge(benchmark, 5)), belief, designs)).toEqual(singly);
  });

  test('a batched run sends under an eighth of the input, and the estimate foresees both', async () => {
    const { claude } = await claudeOnStandIn();
    const inputOf = async (method: MethodInput) => {
      const problem = { ...benchmark, budget: { initial: 9, iterations: 2 } };
      const consultation = consult(knowledge(problem, 9, method));
      for (const count of [9, 10]) {
        consultation.known = knowledge(problem, count, method);
        await claude.advise(consultation);
        await claude.predict(consultation, belief, designs);
      }
      const input = sumBy(consultation.calls, ({ inputTokens }) => inputTokens);
      const estimate = estimateUsage(problem, consultation.known.method);
      expect(estimate.calls).toBe(consultation.calls.length);
      expect(estimate.inputTokens / input).toSatisfy((ratio: number) => ratio > 1 && ratio < 2);
      return input;
    };
    expect(await inputOf({})).toBeLessThan((await inputOf({ predictions: 'per-design' })) / 8);
  });
});

test('the estimate follows the method', () => {
  const calls = (method: MethodInput) =>
    estimateUsage(benchmark, knowledge(benchmark, 0, method).method).calls;
  expect(calls({})).toBe(40);
  expect(calls({ predictions: 'per-design' })).toBe(490);
  expect(calls({ strategy: 'auto', batchSize: 4 })).toBe(6);
  expect(calls({ updateHypothesis: false })).toBe(31);
  expect(calls({ strategy: 'gp-only', init: 'debate' })).toBe(8);
  expect(calls({ advisor: 'builtin' })).toBe(0);
});

test('costs count the cache, and price an unknown model above every known one', () => {
  const tokens = { uncached: 1e6, cacheWrite: 1e6, cacheRead: 1e6, output: 1e6 };
  expect(costOf('claude-opus-4-5-20251101', tokens)).toBeCloseTo(5 + 6.25 + 0.5 + 25);
  expect(costOf('claude-sonnet-9', tokens)).toBeGreaterThan(costOf('claude-fable-5', tokens));
  expect(costOf('claude-mythos-5-2', tokens)).toBe(costOf('claude-fable-5-2', tokens));
  expect(costOf(DEFAULT_MODEL, NO_TOKENS)).toBe(0);
});

test('lists the models, or says why not', async () => {
  const { standIn } = await claudeOnStandIn();
  expect((await listModels(standIn.connection)).map(({ id }) => id)).toContain(DEFAULT_MODEL);
  standIn.fail('web-page', { times: 1 });
  await expect(listModels(standIn.connection)).rejects.toThrow('did not answer as Claude does');
  standIn.fail(401);
  await expect(listModels(standIn.connection)).rejects.toThrow('rejected the API key');
});
