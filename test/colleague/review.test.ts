import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { minBy } from 'es-toolkit';
import { expect, test, vi } from 'vitest';
import { applyChange } from '../../src-shared/brief-change/apply.ts';
import { NO_CHANGE } from '../../src-shared/brief-change/schema.ts';
import { describeEffect } from '../../src-shared/campaign/brief-effect.ts';
import { ideasOnOffer, standingConclusion } from '../../src-shared/campaign/colleague.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { formatSpent } from '../../src-shared/campaign/spending.ts';
import { withoutTried } from '../../src-shared/campaign/untried.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { wing } from '../claims/support.ts';
import { runCli } from '../support/app.ts';
import { limit } from '../support/brief-change.ts';
import { bestIn, call, claimAbout, defaultTurn, movesIn } from '../support/claude-tools.ts';
import { engineWithClaude } from '../support/engine.ts';
import { CRUISE, callsIn, conclude, turns } from './support.ts';

async function withColleague(deliberate?) {
  const engine = await engineWithClaude({ replies: { deliberate } });
  const thinking = (id) => engine.services.driver.activity(id).thinking;
  return {
    ...engine,
    thinking,
    turnsAsked: () => engine.claude.requests.map(({ turn }) => turn),
    /** The state once Claude has stopped thinking. */
    async thought(id) {
      await expect.poll(() => thinking(id), { timeout: 90_000 }).toBe(null);
      await engine.services.driver.ended(id);
      expect(engine.services.driver.activity(id).fault).toBe(null);
      return engine.state(id);
    },
  };
}

test('at a review it sees the flow, tests beside the open options, and its design can be picked', async () => {
  const { create, thought, answer, claude, call: api, request, services } = await withColleague();
  const id = await create(CRUISE);
  const state = await thought(id);
  expect(claude.requests[0].prompt).toMatch(
    /designs left.*Height of each surface.*Boundary layer of #\d.*Boundary layer of baseline.*Cp at point 1.*Predicted polar.*gave up.*price of each limit/s,
  );
  expect(callsIn(state).map(({ tool, failed }) => !failed && tool)).toEqual([
    'inspect_design',
    'change_shape',
    'test_claim',
  ]);
  expect(openRound(state).review.seq).toBeLessThan(state.deliberations[0].seq);
  expect(state.remaining).toBe(2);

  const [{ design, reason }] = ideasOnOffer(state);
  const picked = await answer(id, { design });
  expect(picked.observations.at(-1)).toMatchObject({ design, chosenBy: 'expert', forecast: { reason } });

  const shortlist = services.library.read(id).attached('shortlist', openRound(state).review);
  const withIdea = {
    ...shortlist,
    candidates: [...ideasOnOffer(state), ...withoutTried(picked, shortlist).candidates],
  };
  expect(withoutTried(picked, withIdea).candidates).toEqual(withIdea.candidates.slice(1));

  const { deliberations } = await thought(id);
  const asked = claude.requests.length;
  expect(fold((await api('GET', `/campaigns/${id}`)).entries).deliberations).toEqual(deliberations);
  const replayed = await runCli(['replay', id], { ...claude.env, FOILWRIGHT_HOME: services.home });
  expect(replayed.stdout).toContain(deliberations[0].conclusion.hypothesis);
  expect(services.library.read(id).stateAt(state.seq).deliberations).toEqual(state.deliberations);
  const report = await (await request('GET', `/campaigns/${id}/report`)).text();
  expect(report).toContain(`#4: ${reason}`);
  expect(claude.requests).toHaveLength(asked);
});

test("the surrogate's options are accepted while Claude thinks, and its conclusion serves the next review", async () => {
  const reply = Promise.withResolvers<void>();
  const { create, thought, thinking, answer, claude, act } = await withColleague(async (request) => {
    await reply.promise;
    return defaultTurn(request);
  });
  const id = await create(CRUISE);
  await expect.poll(() => claude.requests.length).toBe(1);
  await act(id, 'deliberation');
  expect((await answer(id)).observations).toHaveLength(3);
  expect([thinking(id), claude.requests.length]).toEqual(['', 1]);
  reply.resolve();
  const state = await thought(id);
  expect(state.deliberations[0].ended.how).toBe('concluded');
  expect([openRound(state).iteration, ideasOnOffer(state).length]).toEqual([2, 1]);
});

test('text streams, Stop ends it at once, and neither the campaign nor a fork buys a turn again', async () => {
  const { create, thought, thinking, claude, act, turnsAsked, call: api, services } = await withColleague();
  claude.fail('stall', { after: 1, times: 1 });
  const id = await create(CRUISE);
  await expect.poll(() => claude.requests.length === 2 && thinking(id)).toMatch(/^Now/);
  const stopped = await act(id, 'stop');
  expect([thinking(id), stopped.pause, nextStep(stopped)]).toEqual([null, null, 'review']);
  expect(stopped.deliberations).toMatchObject([
    { pause: { cause: 'stopped' }, turns: [{ calls: [{}, {}] }] },
  ]);

  // Its input is known, but not how long it thought.
  const { inputTokens, body } = claude.requests[1];
  expect(stopped.calls[1]).toMatchObject({ atMost: true, inputTokens, outputTokens: body.max_tokens });

  const { campaign: look } = await api('POST', `/campaigns/${id}/fork`, {
    seq: openRound(stopped).review.seq,
  });
  await services.driver.ended(look);
  expect((await thought(look)).deliberations).toEqual([]);

  const { campaign: fork } = await api('POST', `/campaigns/${id}/fork`, { seq: stopped.seq });
  for (const each of [id, fork]) {
    await act(each, 'deliberation');
    expect((await thought(each)).deliberations).toMatchObject([{ ended: { how: 'concluded' } }]);
  }
  expect(turnsAsked()).toEqual([0, 1, 1, 2, 1, 2]);
});

test('after a kill in mid-loop, no turn is bought and no claim is solved twice', async () => {
  const { claude, services, state, turnsAsked } = await withColleague();
  claude.fail('stall', { after: 2, times: 1 });
  const [file, env] = [join(services.home, 'cruise.json'), { ...claude.env, FOILWRIGHT_HOME: services.home }];
  writeFileSync(file, JSON.stringify(CRUISE));
  const killed = runCli(['run', file], env);
  await expect.poll(() => claude.requests.length, { timeout: 90_000 }).toBe(3);
  killed.kill('SIGKILL');
  await killed;
  const [{ campaign: id }] = services.driver.list();
  const before = callsIn(state(id));

  expect(await runCli(['resume', id], env)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Hypothesis: Stand-in hypothesis'),
  });
  expect(turnsAsked()).toEqual([0, 1, 2, 2]);
  expect(claude.requests[3].body).toEqual(claude.requests[2].body);
  expect([callsIn(state(id)), state(id).tests.length]).toEqual([before, 1]);
});

test("the expert's words reach it, and come back as a change to accept", async () => {
  const words = 'The spar needs 20 mm at 30 % of a 180 mm chord.';
  const change = { limits: [limit('thicknessAt', { x: '30%', min: '20 mm / 180 mm' })] };
  const { create, thought, answer, act, state, claude } = await withColleague(({ prompt }) => [
    conclude(prompt.includes(words) ? { briefChange: { change, reason: 'For the spar.' } } : {}),
  ]);
  const id = await create(CRUISE);
  expect((await thought(id)).proposals).toEqual([]);
  await act(id, 'notes', { text: 'For my eyes alone.', design: null });
  await answer(id, { hypothesis: words });
  const [{ seq }] = (await thought(id)).proposals;
  expect(state(id).problem.constraints.thicknessAt ?? []).toEqual([]);
  expect(claude.requests[1].prompt).not.toContain('For my eyes');
  await act(id, 'accept-change', { proposal: seq });
  const after = await thought(id);
  expect(after.problem.constraints.thicknessAt[0].min).toBeCloseTo(0.111, 3);
  expect(after.deliberations.at(-1).brief).toBe(after.briefs[1].seq);
});

test('a lock overtakes a deliberation, and the next one drafts within it, flap and all', async () => {
  const reply = Promise.withResolvers<void>();
  const script = turns(
    (request) => [
      call('change_shape', { from: bestIn(request), moves: [{ lever: 'thickness', amount: 5 }] }),
      call('inspect_design', { design: 'baseline', point: 2 }),
      call('optimize', { from: 'baseline' }),
      call('match_pressure', {
        from: bestIn(request),
        point: 2,
        targets: [{ side: 'lower', x: 0.6, change: 0.05 }],
      }),
    ],
    () => [conclude({ designs: ['D1', 'D2'].map((draft) => ({ draft, reason: 'Bold.' })) })],
  );
  const { create, thought, answer, claude } = await withColleague(async (request) => {
    await reply.promise;
    return script(request);
  });
  const id = await create(wing);
  await expect.poll(() => claude.requests.length, { timeout: 90_000 }).toBe(1);
  await answer(id, { region: { thickness: { min: 9, max: 11 } }, lock: true });
  reply.resolve();
  const state = await thought(id);
  expect(state.deliberations.map(({ ended }) => ended.how)).toEqual(['overtaken', 'concluded']);
  expect(callsIn(state).filter(({ failed }) => failed)).toEqual([]);
  const { system, prompt } = claude.requests.at(-1);
  expect(system).toMatch(/<levers>.*flap.*<\/levers>/is);
  expect(prompt).toContain("the expert's lock");
  const { ideas } = standingConclusion(state);
  expect(ideas).toHaveLength(2);
  for (const { design } of ideas)
    expect(designSpace(state.problem).measure(design).thickness).toBeLessThan(11.01);
});

test('a test that finds a new best leaves the review open until Claude concludes, and then renews it', async () => {
  const reply = Promise.withResolvers<void>();
  const { create, thought, state, claude } = await withColleague(async (request) => {
    const gain = minBy(movesIn(request), ({ change }) => change);
    if (request.turn === 0) return [call('test_claim', claimAbout(request, gain))];
    await reply.promise;
    return [conclude()];
  });
  const id = await create({ ...CRUISE, points: [{ cl: 0.5, re: 1e6 }] }, { init: 'random' });
  await expect.poll(() => claude.requests.length, { timeout: 90_000 }).toBe(2);
  expect(state(id).best).toBe(2);
  expect(openRound(state(id)).review.seq).toBeLessThan(state(id).tests[0].seq);
  reply.resolve();
  const after = await thought(id);
  expect(openRound(after).review.seq).toBeGreaterThan(after.deliberations[0].ended.seq);
  expect([openRound(after).iteration, after.deliberations.length]).toEqual([1, 1]);
});

test('a design whose stall was not solved can be inspected, changed and tested', async () => {
  const effects = [{ measure: 'clMax', point: 1, way: 'up' }];
  const move = { lever: 'thickness', amount: 1 };
  const script = turns(({ prompt }) => {
    const [, from] = prompt.match(/^(#\d+)\|.*its stall was skipped/m);
    return [
      call('inspect_design', { design: from }),
      call('change_shape', { from, moves: [move] }),
      call('test_claim', { from, ...move, effects, reason: 'A rounder nose.' }),
    ];
  });
  const { create, thought, answer, act, state } = await withColleague(script);
  const points = [{ cl: 0.5, re: 1e6, clMax: { min: 0.8 } }];
  const id = await create(
    { ...CRUISE, points, budget: { initial: 2, iterations: 12 } },
    { advisor: 'builtin' },
  );
  while (!state(id).observations.some(({ outcome }) => outcome.status === 'unchecked')) await answer(id);
  await act(id, 'method', { advisor: 'claude' });
  await act(id, 'deliberation');
  const after = await thought(id);
  expect(callsIn(after).map(({ failed, result }) => failed && result)).toEqual([false, false, false]);
  expect(
    callsIn(after)
      .map(({ result }) => result)
      .join(),
  ).not.toMatch(/NaN|undefined/);
  expect(after.tests[0].ruling.effects[0].before).toBeGreaterThan(0.5);
});

test('where results are typed in, it asks for no measurement of its own', async () => {
  const { create, thought, act, state, claude } = await withColleague(
    turns((request) => [call('inspect_design', { design: '#2' }), call('test_claim', claimAbout(request))]),
  );
  const id = await create({ ...CRUISE, objective: 'min-absolute-drag', evaluator: 'manual' });
  while (nextStep(state(id)) === 'enter-results') {
    const { index } = state(id).pending[0];
    const points = [{ status: 'confirmed', alpha: 2, cl: 0.5, cd: 0.008 + 0.001 * index, cm: -0.05 }];
    await act(id, 'result', { subject: index, points });
  }
  const after = await thought(id);
  expect(claude.requests[0].prompt).toContain('No claim can be tested');
  expect(claude.requests[0].prompt).not.toContain('Boundary layer');
  expect(callsIn(after).map(({ failed }) => failed)).toEqual([false, true]);
  expect([after.pending, after.deliberations[0].ended.how]).toEqual([[], 'concluded']);
});

test('it works from the nearest design where the baseline does not solve and none meets the limits', async () => {
  const { create, thought, claude } = await withColleague(
    turns(() => [call('inspect_design', { design: 'baseline' })]),
  );
  const id = await create({
    ...CRUISE,
    shape: { family: 'cst', baseline: 'naca0010' },
    points: [{ cl: 1.5, re: 3.5e5, cd: { max: 0.005 } }],
    objective: 'min-absolute-drag',
  });
  const state = await thought(id);
  expect(claude.requests[0].prompt).toMatch(/^No design meets every limit yet\. The nearest is #/);
  expect(callsIn(state)).toMatchObject([{ failed: false }]);
});

/** Claude's first reply is held back until the expert has acted. */
async function thinkingAbout(problem, first) {
  const reply = Promise.withResolvers<void>();
  const engine = await withColleague(async (request) => {
    await reply.promise;
    return turns(first)(request);
  });
  const id = await engine.create(problem);
  await expect.poll(() => engine.claude.requests.length, { timeout: 90_000 }).toBe(1);
  return { ...engine, id, review: openRound(engine.state(id)).review.seq, release: reply.resolve };
}

const testOne = (request) => [call('test_claim', claimAbout(request))];

test.each([
  ['the last design is left', { initial: 3, iterations: 2 }, {}, /last design/],
  [
    'the lock has changed',
    CRUISE.budget,
    { region: { thickness: { min: 10, max: 13 } }, lock: true },
    /lock has changed/,
  ],
])('a test that has waited for a solve is refused where %s by then', async (_, budget, edit, reason) => {
  const {
    id,
    review,
    release,
    services,
    call: api,
    state,
    thought,
  } = await thinkingAbout({ ...CRUISE, budget }, testOne);
  const { driver } = services;
  const [ended, isWaiting, answered] = [
    driver.ended.bind(driver),
    Promise.withResolvers<void>(),
    Promise.withResolvers<void>(),
  ];
  // The expert's answer lands after the tool's own check, and before the claim is posed.
  vi.spyOn(driver, 'ended').mockImplementationOnce(() => {
    isWaiting.resolve();
    return answered.promise;
  });
  release();
  await isWaiting.promise;
  await api('POST', `/campaigns/${id}/answer`, { review, edit });
  await ended(id);
  answered.resolve();
  await thought(id);
  expect(callsIn(state(id))[0]).toMatchObject({ failed: true, result: expect.stringMatching(reason) });
  expect(state(id).tests.filter(({ seq }) => seq < state(id).deliberations[0].ended.seq)).toEqual([]);
});

test('a new brief ends the call under way, which counts at its most, and the next one begins', async () => {
  const { id, release, act, state, thought, claude } = await thinkingAbout(
    { ...CRUISE, description: 'Of 183 mm chord' },
    () => [conclude()],
  );
  expect(claude.requests[0].system).toContain('Of 183 mm chord');
  expect(formatSpent(state(id))).toBe('$0.00');
  await act(id, 'brief', { problem: { ...state(id).problem, constraints: { thickness: { min: 0.09 } } } });
  await expect.poll(() => claude.requests.length, { timeout: 30_000 }).toBe(2);
  release();
  const after = await thought(id);
  expect(after.deliberations).toMatchObject([
    { ended: { how: 'overtaken' }, turns: [], cost: 0, lostCost: after.calls[0].cost },
    { ended: { how: 'concluded' }, lostCost: 0 },
  ]);
  expect(formatSpent(after)).toMatch(/^at most \$0\.\d/);
});

test('a change says how many designs meet it, though a result is missing for each', async () => {
  const { create, state } = await withColleague();
  const before = state(await create(CRUISE, { advisor: 'builtin', init: 'random' }));
  const effectOf = (...limits) =>
    describeEffect(before, underBrief(before, applyChange(before.problem, { ...NO_CHANGE, limits })));
  const stall = limit('stallAlpha', { point: 'all', min: 'baseline' });
  expect(effectOf(stall, limit('thickness', { min: '17%' }))).toMatch(
    /^No design meets the new limits \(0 of 2 designs\), so there is no best/,
  );
  expect(effectOf(stall, limit('cm', { point: 'all', min: 'none' }))).toMatch(/^At most 2 of 2 designs meet/);
  expect(effectOf(limit('cm', { point: 'all', min: 'none' }))).toMatch(
    /^2 of 2 designs meet the new limits\. #\d/,
  );
});

test('an unattended run waits for a deliberation that is under way', async () => {
  const { id, review, release, call: api, state, thought } = await thinkingAbout(CRUISE, testOne);
  await api('POST', `/campaigns/${id}/answer`, { review, unattended: 2 });
  await expect.poll(() => nextStep(state(id)), { timeout: 90_000 }).toBe('advise');
  release();
  const { rounds, deliberations } = await thought(id);
  expect(deliberations[0].ended).toMatchObject({ how: 'concluded' });
  expect(rounds[1].seq).toBeGreaterThan(deliberations[0].ended.seq);
});

test('Finish ends it before another turn is bought, and it can still be asked for afterwards', async () => {
  const { id, review, release, act, thought, turnsAsked } = await thinkingAbout(CRUISE, () => [
    call('inspect_design', { design: '#1' }),
  ]);
  await act(id, 'finish', { review });
  release();
  expect((await thought(id)).deliberations).toMatchObject([{ ended: { how: 'overtaken' } }]);
  expect(turnsAsked()).toEqual([0]);
  await act(id, 'deliberation');
  expect((await thought(id)).deliberations[1].ended.how).toBe('concluded');
});
