import { sumBy } from 'es-toolkit';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { costOf, DEFAULT_MODEL, NO_TOKENS } from '../../src-main/advisor/models.ts';
import { budgetWithin } from '../../src-main/campaign/budget.ts';
import { mostInFlight, spendthrift } from '../support/claude.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';
import { benchmark, claudeOnStandIn, consult, knowledge } from './fixtures.ts';

const short = lookedUp({ initial: 5, iterations: 2 });
const perDesign = { strategy: 'cycle-3', predictions: 'per-design', shortlistSize: 4 };

test('in any order of calls and costs, the cap holds, and no call is refused while it fits', async () => {
  const call = fc.record({ least: fc.integer({ min: 1, max: 9 }), more: fc.nat(40), share: fc.nat(10) });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.nat(200), fc.array(call), async (scheduler, cap, calls) => {
      let [spent, underWay] = [0, 0];
      const budget = budgetWithin(
        () => cap - spent,
        (needed) => new Error(underWay === 0 && spent + needed > cap ? 'rightly refused' : 'refused'),
      );
      const spending = calls.map(async ({ least, more, share }) => {
        const dollars = await budget.reserve({ least, most: least + more });
        underWay += dollars;
        expect(spent + underWay).toBeLessThanOrEqual(cap);
        await scheduler.schedule(Promise.resolve());
        spent += Math.floor((dollars * share) / 10);
        underWay -= dollars;
        budget.release(dollars);
      });
      for (const outcome of await scheduler.waitFor(Promise.allSettled(spending)))
        if (outcome.status === 'rejected') expect(outcome.reason.message).toBe('rightly refused');
    }),
    { seed: 1 },
  );
});

test.for([0.1, 0.5, 1.25])('replies of the greatest length never pass a cap of $%s', async (spendingCap) => {
  const engine = await engineWithClaude({ usage: spendthrift, delaySeconds: 0.02 });
  const { usage, pause } = engine.state(await engine.create(short, { ...perDesign, spendingCap }));
  const output = sumBy(engine.claude.requests, ({ body }) => body.max_tokens);
  expect(usage.cost).toBeGreaterThan(costOf(DEFAULT_MODEL, { ...NO_TOKENS, output }));
  expect(usage.cost).toBeLessThanOrEqual(spendingCap);
  expect(usage.cost).toBeGreaterThan(spendingCap - 0.05);
  expect(pause).toEqual({
    cause: 'spending-cap',
    message: expect.stringContaining(`cap of $${spendingCap.toFixed(2)}.`),
  });
});

test('the sum that the pause names is enough for another call', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short, { spendingCap: 0.01 });
  expect(engine.claude.requests).toEqual([]);
  const spendingCap = Number(engine.state(id).pause.message.match(/to \$([\d.]+) or more/)[1]);
  await engine.act(id, 'method', { spendingCap });
  expect((await engine.act(id, 'resume')).rounds[0].advice.advisor).toBe('claude');
});

test('a cap below the greatest cost of one call still pays for the work, a call at a time', async () => {
  const engine = await engineWithClaude({ delaySeconds: 0.02 });
  const id = await engine.create(short, { ...perDesign, spendingCap: 0.15 });
  const { pause, usage } = await engine.answer(id, {}, 9);
  expect([pause, usage.calls, mostInFlight(engine.claude)]).toEqual([null, 26, 1]);
});

test('questions asked at once share the cap', async () => {
  const engine = await engineWithClaude({ usage: spendthrift, delaySeconds: 0.05 });
  const id = await engine.create(short, { advisor: 'builtin', spendingCap: 0.35 });
  await Promise.allSettled([1, 2, 3, 4].map(() => engine.act(id, 'questions', { text: 'Why?' })));
  expect(engine.state(id).questions).toHaveLength(2);
  expect(engine.state(id).usage.cost).toBeLessThanOrEqual(0.35);
});

test('retries of calls that broke off stay within the cap', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail('drop');
  const { pause, usage } = engine.state(await engine.create(short, { spendingCap: 0.25 }));
  expect([pause.cause, engine.claude.requests.length]).toEqual(['spending-cap', 2]);
  expect(usage.cost).toSatisfy((cost: number) => cost > 0.24 && cost <= 0.25);
});

test.for([
  { output_tokens: -1 },
  { output_tokens: 0 },
  { output_tokens: 2.5 },
  { output_tokens: 16_001 },
  { output_tokens: '12' },
  { input_tokens: -5000 },
  { input_tokens: 1e12 },
  { input_tokens: null },
  { cache_read_input_tokens: -1 },
  { input_tokens: 0, cache_creation_input_tokens: 0 },
])('usage of %j is not believed, and the reply is still used', async (usage) => {
  const { claude } = await claudeOnStandIn({ usage: () => usage });
  const consultation = consult(knowledge(benchmark, 5));
  await claude.advise(consultation);
  const [call] = consultation.calls;
  expect(call).toMatchObject({ atMost: true, outputTokens: 16_000, fault: null });
  expect(call.cost).toSatisfy((cost: number) => cost > 0.16 && cost < 0.2);
});
