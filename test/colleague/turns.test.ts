import { uniq } from 'es-toolkit';
import { expect, test } from 'vitest';
import { estimateUsage } from '../../src-main/advisor/estimate.ts';
import { untracedFigures } from '../../src-main/campaign/colleague/figures.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { limit } from '../support/brief-change.ts';
import { spendthrift } from '../support/claude.ts';
import { bestIn, call, claimAbout, say } from '../support/claude-tools.ts';
import { callsIn, conclude, turns, unattended } from './support.ts';

const THICKER = [{ lever: 'thickness', amount: 0.5 }];
const look = () => [call('inspect_design', { design: '#1' })];

test('each tool answers in a loop, whose requests only ever grow at their end', async () => {
  const thinner = { limits: [limit('thickness', { min: '8%' })] };
  const { claude, run } = await unattended(
    turns(
      (request) => [
        say('First some drafts.'),
        call('change_shape', { from: bestIn(request), moves: THICKER }),
        call('match_pressure', { from: 'D1', point: 1, targets: [{ side: 'upper', x: 0.3, value: -0.6 }] }),
        call('optimize', { from: 'D2' }),
        call('inspect_design', { design: 'D1' }),
        call('inspect_design', { design: 'baseline' }),
        call('try_brief', { change: thinner }),
      ],
      (request) => [call('test_claim', claimAbout(request))],
      () => [
        conclude({
          designs: [{ draft: 'D2', reason: 'A flatter roof.' }],
          region: [{ parameter: 'camber', min: 2, max: 3 }],
        }),
      ],
    ),
  );
  const state = await run();
  const calls = callsIn(state);
  expect(calls.filter(({ failed }) => failed)).toEqual([]);
  expect(calls.map(({ result }) => result)).toEqual(
    [
      /^D1 is #\d with thicker.*lever\|D1.*Predicted: CD\/CD₀ 0\.\d+ ± /s,
      /^D2 is D1 drawn towards a pressure curve.*draft upper, predicted\|/s,
      /^D3 is the optimum reached from D2/,
      /Height of each surface.*D1 upper\|.*Predicted polar/s,
      /baseline\|1\|/,
      /the predicted optimum goes from 0\.\d+ to 0\.\d+/,
      /#3 has the objective/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(state.deliberations).toHaveLength(1);
  const [{ turns: taken, conclusion }] = state.deliberations;
  expect(taken[0].text).toBe('First some drafts.');
  expect(conclusion).toMatchObject({
    claims: [state.tests[0].claim],
    region: { camber: { min: 2, max: 3 } },
    ideas: [{ design: calls[1].draft, reason: 'A flatter roof.', origin: 'claude' }],
  });

  const [first, second, third] = claude.requests;
  expect(claude.requests.map(({ purpose }) => purpose)).toEqual(Array(3).fill('deliberate'));
  expect(second.answers.map(({ content }) => content)).toEqual(taken[0].calls.map(({ result }) => result));
  expect([third.body.tools, third.body.system]).toEqual([first.body.tools, first.body.system]);
  expect(state.calls.map(({ cachedTokens }) => cachedTokens)).toEqual([
    0,
    first.inputTokens,
    second.inputTokens,
  ]);
});

test('a limit that no result shows yet is priced by the prior, and without that only checked', async () => {
  const script = turns(() => [
    call('try_brief', { change: { limits: [limit('clMax', { point: 'all', min: '1.5' })] } }),
  ]);
  const job = { budget: { initial: 2, iterations: 1 } };
  const resultWith = async (prior: boolean) =>
    callsIn(await (await unattended(script, { job, method: { prior } })).run())[0].result;
  const priced = await resultWith(true);
  expect(priced).toMatch(/by the prior alone, goes from .* \(\+.*blunter nose/);
  expect(await resultWith(false)).toMatch(/valid change, but cannot be predicted/);
});

test('bad input is refused with its reason, and the loop goes on', async () => {
  const bad: [string, unknown, RegExp][] = [
    ['read_file', { path: 'notes.txt' }, /no such tool/],
    ['inspect_design', { design: '#99' }, /99/],
    ['inspect_design', { design: '#1', point: 2 }, /only 1 point/],
    ['inspect_design', { design: 7 }, /design/],
    ['optimize', { from: 'D1' }, /none so far/],
    ['change_shape', { from: '#1', moves: [{ lever: 'constructor', amount: 1 }] }, /no lever/],
    ['inspect_design', { design: '#1' }, /at most 6 calls/],
    ['change_shape', { from: '#1', moves: [{ lever: 'camber', amount: 0 }] }, /amount|Nothing moved/],
    ['try_brief', { change: {} }, /changes nothing/],
    ['try_brief', { change: { limits: [limit('thickness', { min: 'thick' })] } }, /thick/],
    [
      'test_claim',
      { ...THICKER[0], from: 'baseline', effects: [{ measure: 'cd', way: 'up' }], reason: 'Form drag.' },
      /solved design/,
    ],
    ['conclude', { hypothesis: '' }, /hypothesis/],
    ['conclude', { hypothesis: 'Go thin.', region: [{ parameter: 'camber', min: 3, max: 2 }] }, /Bound 1/],
  ];
  const calls = bad.map(([name, input]) => call(name, input));
  const { claude, run } = await unattended(
    turns(
      () => calls.slice(0, 7),
      () => calls.slice(7),
    ),
  );
  const state = await run();
  expect(claude.requests.flatMap(({ answers }) => answers)).toMatchObject(
    bad.map(([, , reason]) => ({ is_error: true, content: expect.stringMatching(reason) })),
  );
  expect(state.deliberations[0].ended.how).toBe('concluded');
  expect([nextStep(state), state.tests, state.briefs.length]).toEqual(['finished', [], 1]);
});

test.each([
  ['calls tools', look],
  ['only talks', () => [say('Let me think.')]],
])('a model that %s without end is cut off after six turns, and the campaign ends', async (_, reply) => {
  const { claude, run } = await unattended(reply);
  const state = await run();
  expect(claude.requests).toHaveLength(6);
  expect(claude.requests[4].answers.at(-1).text).toMatch(/Call conclude now/);
  expect(state.deliberations).toMatchObject([{ ended: { how: 'limit' }, conclusion: null }]);
  expect(
    state.deliberations[0].turns.slice(4).flatMap(({ calls }) => calls.filter(({ failed }) => !failed)),
  ).toEqual([]);
  expect(nextStep(state)).toBe('finished');
});

test('a model that spends its dollars gets one turn to conclude', async () => {
  const { claude, run } = await unattended(look, { usage: spendthrift });
  const state = await run();
  expect(claude.requests).toHaveLength(2);
  expect(state.deliberations[0].ended.how).toBe('limit');
});

test("the campaign's cap pauses it between turns, and a higher one goes on from there", async () => {
  const { claude, log, run } = await unattended(turns(look, look), {
    method: { spendingCap: 0.12 },
    usage: () => ({ output_tokens: 1500 }),
  });
  const paused = await run();
  expect([paused.pause.cause, paused.deliberations[0].pause.cause]).toEqual(['spending-cap', 'spending-cap']);
  expect(paused.usage.cost).toBeLessThan(0.12);
  expect(paused.deliberations[0].turns.length).toBeGreaterThan(0);
  log.append({ type: 'method-changed', change: { spendingCap: 1 } });
  expect((await run()).deliberations).toMatchObject([{ pause: null, ended: { how: 'concluded' } }]);
  expect(claude.requests.map(({ turn }) => turn)).toEqual([0, 1, 2]);
});

test.each([
  [401, /key/],
  ['cut-off', /cut off/],
] as const)('%s pauses it with the cause, and the round can go on without Claude', async (fault, cause) => {
  const { claude, run } = await unattended(turns(look));
  claude.fail(fault, { after: 1 });
  const paused = await run();
  expect(paused.pause).toMatchObject({ cause: 'advisor', message: expect.stringMatching(cause) });
  expect((await run(true)).observations).toHaveLength(paused.observations.length + 1);
  claude.recover();
  expect((await run()).deliberations).toMatchObject([{ ended: { how: 'concluded' } }]);
  expect(claude.requests.filter(({ turn }) => turn === 0)).toHaveLength(1);
});

test('a made-up figure is sent back, and marked if it stays', async () => {
  const { claude, run } = await unattended(() => [conclude({ hypothesis: 'It gains 73.219 %.' })]);
  const state = await run();
  expect(claude.requests[1].answers[0].content).toMatch(/not given: 73\.219/);
  expect(state.deliberations[0].conclusion.untraced).toEqual(['73.219']);
});

test('a figure is traced if a source rounds to it, as a share or a percentage', () => {
  const text = '#12 and D3 have CD 0.0071 at Re 2,000,000, turn at 58 % and gain 4.4 %.';
  expect(untracedFigures(text, ['0.00712|0.577', 'Re 2e6'])).toEqual(['4.4']);
});

test('a long campaign deliberates a few times, on one cached prefix and a bounded prompt, as estimated', async () => {
  const { claude, run } = await unattended(undefined, {
    job: { budget: { initial: 14, iterations: 14 } },
    method: { batchSize: 2 },
  });
  const state = await run();
  const openings = claude.requests.filter(({ turn }) => turn === 0);
  expect(openings.length).toBe(2);
  expect(uniq(openings.map(({ body }) => JSON.stringify([body.tools, body.system])))).toHaveLength(1);
  expect(openings[1].prompt).toMatch(/Your last hypothesis.*Your earlier designs.*Claims tested/s);
  expect(openings[1].prompt.match(/^#\d+\|[a-z]/gm).length).toBeLessThanOrEqual(16);
  const estimate = estimateUsage(state.problem, state.method);
  expect(estimate.calls).toBe(state.usage.calls);
  expect(estimate.inputTokens / state.usage.inputTokens).toSatisfy((ratio: number) => ratio > 1 && ratio < 2);
});

test.each([
  ['a strategy of the paper', { strategy: 'cycle-3' }, ['update', 'predict', 'predict', 'predict']],
  ['an uninformed method', { informed: false }, ['update', 'predict']],
] as const)('%s has no tools on a free form either', async (_, method, purposes) => {
  const { claude, run } = await unattended(undefined, {
    method,
    job: { budget: { initial: 3, iterations: 1 } },
  });
  expect((await run()).deliberations).toEqual([]);
  expect(claude.requests.map(({ purpose }) => purpose)).toEqual(purposes);
});
