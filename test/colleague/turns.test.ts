import { uniq } from 'es-toolkit';
import { expect, test } from 'vitest';
import { estimateUsage } from '../../src-main/advisor/estimate.ts';
import { markUntraced, untracedFigures } from '../../src-main/advisor/figures.ts';
import { predictionOf } from '../../src-main/campaign/colleague/predictions.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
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
        call('match_pressure', { from: 'D1', point: 1, targets: [{ side: 'upper', x: 0.3, change: 0.05 }] }),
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
      /^D1 is #\d with thicker.*lever\|#\d\|D1.*Predicted: CD\/CD₀ 0\.\d+ ± /s,
      /^D2 is D1 drawn towards a pressure curve.*lever\|#\d\|D1\|D2.*wanted\|reached\nupper\|0.3\|0.05\|0\.0[45].*Predicted change of Cp at point 1/s,
      /^D3 is the optimum reached from D2\. Against #\d, chiefly/,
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
  expect(first.system).toContain('Curvature ripples, upper surface: max 3');
  expect(claude.requests.map(({ purpose }) => purpose)).toEqual(Array(3).fill('deliberate'));
  expect(second.answers.map(({ content }) => content)).toEqual(taken[0].calls.map(({ result }) => result));
  expect([third.body.tools, third.body.system]).toEqual([first.body.tools, first.body.system]);
  expect(state.calls.map(({ cachedTokens }) => cachedTokens)).toEqual([
    0,
    first.inputTokens,
    second.inputTokens,
  ]);
});

test('a limit or a point that no result shows yet is priced by the prior, and without that only checked', async () => {
  const climb = {
    addPoints: [{ name: 'Climb', like: 'point 1' }],
    settings: [{ setting: 'cl', point: 'Climb', value: '0.9' }],
  };
  const script = turns(() => [
    call('try_brief', { change: { limits: [limit('clMax', { point: 'all', min: '1.5' })] } }),
    call('try_brief', { change: climb }),
  ]);
  const job = { budget: { initial: 2, iterations: 1 } };
  const resultWith = async (prior: boolean) =>
    callsIn(await (await unattended(script, { job, method: { prior } })).run()).map(({ result }) => result);
  const [priced, added] = await resultWith(true);
  expect(added).toMatch(/by the prior alone, goes from/);
  expect(priced).toMatch(/by the prior alone, goes from .* \(\+.*blunter nose/);
  for (const result of await resultWith(false))
    expect(result).toMatch(/valid change, but cannot be predicted/);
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

test('a reply that runs to the length limit is not bought again', async () => {
  const { claude, run } = await unattended(look, { usage: spendthrift });
  claude.fail('cut-off');
  const state = await run();
  expect([claude.requests.length, state.deliberations[0].ended?.how, nextStep(state)]).toEqual([
    1,
    'limit',
    'finished',
  ]);
});

test('a made-up figure is sent back once, is marked if it stays, and is no source the next time', async () => {
  const { claude, run } = await unattended(
    turns(
      (request) => [call('change_shape', { from: bestIn(request), moves: THICKER })],
      ...Array(5).fill(() => [
        conclude({
          hypothesis: 'It gains 73.219 %.',
          designs: [{ draft: 'D1', reason: 'It gains 88.123 %.' }],
          briefChange: {
            change: { limits: [limit('thickness', { min: '7.654%' })] },
            reason: 'At 7.654 % c it gains 64.321 %.',
          },
        }),
      ]),
    ),
    { job: { budget: { initial: 2, iterations: 9 } }, method: { batchSize: 4 } },
  );
  const {
    deliberations: [first, second],
    proposals,
  } = await run();
  expect(claude.requests[2].answers[0].content).toMatch(/not given: 73\.219/);
  expect(first.conclusion.untraced).toEqual(['73.219', '88.123', '64.321']);
  expect(first.turns).toHaveLength(3);
  expect(first.conclusion.ideas[0].reason).toBe('It gains 88.123 % [no source].');
  expect(proposals[0].reason).toBe('At 7.654 % c it gains 64.321 % [no source].');
  expect(claude.requests.at(-1).prompt).toMatch(/Not answered yet: Thickness: at least 7\.65/);
  expect(claude.requests.at(-1).prompt).toMatch(/73\.219.*88\.123.*64\.321/s);
  expect(second.conclusion.untraced).toEqual(first.conclusion.untraced);
});

test('a mark follows the whole of a figure', () => {
  expect(markUntraced('#3 has 9 % thickness, 14° and CD 0.0071.', ['0.00712'])).toBe(
    '#3 has 9 % thickness [no source], 14° [no source] and CD 0.0071.',
  );
});

test('a figure is traced if one of its kind in a source rounds to it', () => {
  const text = '#12 and D3 have CD 0.0071 at Re 2,000,000, turn at 58 % c, are 12 % thick and gain 4.4 %.';
  expect(untracedFigures(text, ['0.00712|0.577|12.04', 'Re 2e6', '-4.41 %'])).toEqual([]);
  expect(untracedFigures('It gains 58 %, or 12 per cent, or 9 %.', ['0.577|12.04', '9 % c'])).toEqual([
    '58',
    '12',
    '9',
  ]);
  expect(untracedFigures('CL is 0.12, and transition is at 4 % c.', ['12.04', '4 %'])).toEqual(['0.12', '4']);
});

test('a draft names the limit that it would break, and says where the prior and the surrogate disagree', async () => {
  const moves = [{ lever: 'camber', amount: 3 }];
  const job = {
    points: [{ cl: 0.5, re: 1e6, cd: { max: 0.05 }, cm: { min: -0.08 } }],
    budget: { initial: 2, iterations: 1 },
  };
  const { log, run } = await unattended(
    turns((request) => [call('change_shape', { from: bestIn(request), moves })]),
    { job },
  );
  const [{ result, draft }] = callsIn(await run());
  expect(result).toMatch(
    /most at risk is CM at CL 0\.5, min -0\.080*: #\d has -0\.0\d+, and the prior gives this draft -0\.\d+, which breaks it/,
  );

  const best = Number(bestOf(log.state).outcome.objective);
  const [lower, higher] = await Promise.all(
    [-1e-4, 1e-4].map(async (change) => {
      const forecast = () => [{ surrogate: { mean: best + change, sd: 0.01 }, feasibility: 1 }];
      return (await predictionOf({ log, fit: () => null, optimizer: { forecast } }, draft)).full;
    }),
  );
  expect(lower).toMatch(/better than #\d, which is within its doubt\. The prior alone disagrees: .* by \+\d/);
  expect(higher).not.toContain('disagrees');
});

test('Stop does not wait for a climb', async () => {
  const { log, parts } = await unattended(turns(() => [call('optimize', { from: '#1' })]));
  const stop = new AbortController();
  const optimum = () => {
    stop.abort();
    return new Promise(() => {});
  };
  await runCampaign(log, { ...parts, optimizer: { ...parts.optimizer, optimum } }, { signal: stop.signal });
  expect(log.state.deliberations).toMatchObject([{ pause: { cause: 'stopped' }, turns: [{ calls: [] }] }]);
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

test('a draft is named by where its levers end, when a later move undoes an earlier one', async () => {
  const moves = [0.5, -0.2].map((amount) => ({ lever: 'thickness', amount }));
  const { run } = await unattended(
    turns((request) => [call('change_shape', { from: bestIn(request), moves })]),
  );
  expect(callsIn(await run())[0].summary).toMatch(/^D1 is #\d with thicker \(\+0\.3 % c\)\. /);
});
