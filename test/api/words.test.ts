import { expect, test, vi } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { answerWith, draftReply, duty, limit, setting } from '../support/brief-change.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';

const SPAR = limit('thicknessAt', { x: '30%', min: '18 mm / 180 mm' });

async function atReview(method = {}) {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp(), { advisor: 'builtin', ...method });
  const say = (...replies) => {
    engine.claude.replies.question = () => (replies.length > 1 ? replies.shift() : replies[0]);
    return engine.call('POST', `/campaigns/${id}/questions`, { text: 'The spar needs room.' });
  };
  return {
    ...engine,
    id,
    say,
    wish: async (change) => (await say(answerWith('So be it.', change))).proposal,
  };
}

test('a wish is proposed, and changes the brief only once it is accepted', async () => {
  const { id, state, act, wish, services, claude } = await atReview();
  const before = state(id);
  const proposal = await wish({ limits: [SPAR] });
  expect(claude.requests[0].prompt).toMatch(/<brief>[\s\S]*<readings>\nbest \(#\d\): thickness 0\.\d/);
  expect(state(id).problem).toBe(before.problem);
  expect(openRound(state(id)).review).toEqual(openRound(before).review);
  expect(state(id).proposals).toMatchObject([
    { seq: proposal, words: 'The spar needs room.', reason: 'So be it.', accepted: null },
  ]);

  const after = await act(id, 'accept-change', { proposal, from: 1 });
  expect(after.problem.constraints.thicknessAt).toEqual([{ x: 0.3, min: 0.1 }]);
  expect(after.proposals).toMatchObject([{ accepted: true, brief: before.problem }]);
  expect(openRound(after).review.seq).toBeGreaterThan(proposal);
  expect(fold(services.library.read(id).entries).proposals).toEqual(after.proposals);
  await expect(act(id, 'accept-change', { proposal })).rejects.toThrow(
    '409 That change was accepted already.',
  );
});

test('a wish is read beside the description, and a figure from nowhere is marked each time', async () => {
  const { create, claude, act } = await engineWithClaude();
  const id = await create({ ...lookedUp(), description: 'A wing of 183.5 mm chord' }, { advisor: 'builtin' });
  claude.replies.question = () => answerWith('On 183.5 mm it costs 41.77 %.', { limits: [SPAR] });
  await act(id, 'questions', { text: 'Room for the spar.' });
  const { questions, proposals } = await act(id, 'questions', { text: 'Are you sure?' });
  expect(claude.requests[0].prompt).toContain('A wing of 183.5 mm chord');
  expect([questions[1].answer, proposals[0].reason]).toEqual(
    Array(2).fill('On 183.5 mm it costs 41.77 % [no source].'),
  );
});

test('a refused change is never applied, and nor is one that an unattended run passes', async () => {
  const { id, act, wish, answer, request } = await atReview();
  const proposal = await wish({ limits: [SPAR] });
  await wish({ limits: [limit('camber', { max: '3%' })] });
  await act(id, 'refuse-change', { proposal });
  await expect(act(id, 'accept-change', { proposal })).rejects.toThrow('refused already');
  await expect(act(id, 'refuse-change', { proposal: 1 })).rejects.toThrow('404');
  const { briefs, proposals } = await answer(id, {}, 3);
  expect(briefs).toHaveLength(1);
  expect(proposals.map(({ accepted }) => accepted)).toEqual([false, null]);
  const report = await (await request('GET', `/campaigns/${id}/report`)).text();
  expect(report).toMatch(
    /brief: refused.*Thickness at 30 % c: at least 10.*brief: not answered.*Camber: at most 3/s,
  );
});

test('a proposal applies to the brief in force, if the expert has seen that one and it still can', async () => {
  const { id, state, act, wish } = await atReview();
  const thick = await wish({ limits: [limit('thickness', { min: '12%' })] });
  const spar = await wish({ limits: [SPAR] });
  const thin = await wish({ limits: [limit('thickness', { max: '11%' })] });
  await act(id, 'accept-change', { proposal: thick });
  await expect(act(id, 'accept-change', { proposal: spar, from: 1 })).rejects.toThrow('changed meanwhile');
  await expect(act(id, 'accept-change', { proposal: thin })).rejects.toThrow('is above its max');
  const { problem } = await act(id, 'accept-change', { proposal: spar, from: state(id).briefs.at(-1).seq });
  expect(problem.constraints).toMatchObject({ thickness: { min: 0.12 }, thicknessAt: [{ min: 0.1 }] });
});

test('words that ask for nothing, or for what the brief says, propose nothing', async () => {
  const { id, state, wish } = await atReview();
  expect(await wish({})).toBeNull();
  expect(await wish({ settings: [setting('objective', state(id).problem.objective)] })).toBeNull();
  expect(state(id)).toMatchObject({ proposals: [], questions: { length: 2 } });
});

test('a change that cannot be made is sent back once, with its fault', async () => {
  const { id, state, say, claude } = await atReview();
  const unsound = answerWith('No chord.', { limits: [{ ...SPAR, min: '9 mm' }] });
  expect((await say(unsound, answerWith('Mended.', { limits: [SPAR] }))).answer).toBe('Mended.');
  expect(claude.requests[1].prompt).toContain('limits #1: "9 mm" has the wrong units');
  await expect(say(unsound)).rejects.toThrow('twice in a row');
  expect(state(id)).toMatchObject({ proposals: { length: 1 }, calls: { length: 4 } });
});

test('a design that the words name comes with all that a limit could copy from it', async () => {
  const { id, state, act, claude } = await atReview();
  const other = state(id).observations.find(({ index }) => index !== state(id).best).index + 1;
  await act(id, 'questions', { text: `As deep at the rear as #${other}, please.` });
  expect(claude.requests[0].prompt).toMatch(new RegExp(`\\n#${other}: .*thicknessAt 0.8: 0.0\\d`));
});

test('an uninformed campaign shows no brief and takes no change', async () => {
  const { wish, claude } = await atReview({ informed: false });
  expect(await wish({ limits: [SPAR] })).toBeNull();
  expect(JSON.stringify(claude.requests[0].body)).not.toMatch(/thickness|chord/i);
});

async function drafting(reply = draftReply(), settings = {}) {
  const engine = await engineWithClaude({ replies: { draft: () => reply } }, settings);
  return {
    ...engine,
    draft: (more = {}) => engine.call('POST', '/problem-from-description', { text: 'A small wing', ...more }),
  };
}

test("a description becomes a problem, whose Re and CL are the calculator's", async () => {
  const { draft, claude, call } = await drafting(draftReply(), { model: 'claude-opus-5-6' });
  const { problem, assumptions, workings, cost } = await draft();
  // 4 kg/m² flies at CL 1 at 8.0 m/s.
  expect(problem).toMatchObject({
    description: 'A small wing',
    shape: { family: 'cst', baseline: 'naca2410', trailingEdgeGap: 0.003 },
    points: [{ name: 'Cruise', cl: { from: 0.16, to: 0.64 }, re: 110_000, reScaling: 'sqrt-cl' }],
    constraints: { thickness: { min: 0.09 } },
  });
  expect(assumptions).toEqual(['The chord is 200 mm.']);
  expect(workings).toEqual([
    'Cruise: a chord of 200 mm at 10 to 20 m/s, carrying 4 kg/m², in air at sea level, gives Re √CL 1.1e5 and CL 0.16 to 0.64.',
    '18 mm / 200 mm = 0.09',
  ]);
  expect(claude.requests).toMatchObject([{ body: { model: 'claude-opus-5-6' } }]);
  expect(cost).toBeGreaterThan((claude.requests[0].inputTokens * 4) / 1e6);
  expect(await call('GET', '/campaigns')).toEqual([]);
});

test('a draft cannot name a program or a file', async () => {
  const evaluator = { command: ['./solve.sh'] };
  const { draft, claude } = await drafting(draftReply({ evaluator }, { evaluator }));
  expect((await draft()).problem.evaluator).toBe('xfoil');
  claude.replies.draft = () => draftReply({ baseline: './wing.dat' });
  await expect(draft()).rejects.toThrow(
    /"\.\/wing\.dat" is no NACA name.*Counted for the attempt: < \$0\.01/,
  );
  claude.replies.draft = () => draftReply({}, { settings: [setting('evaluator', './solve.sh')] });
  await expect(draft()).rejects.toThrow('required format');
});

test('a draft says what it lacks, and credits the calculator with no Re or CL that was given outright', async () => {
  const { draft, claude } = await drafting(
    draftReply({ assumptions: ['What flies?'] }, { addPoints: [], duties: [] }),
  );
  await expect(draft()).rejects.toThrow('found no job in the description. What flies?');
  const duties = [
    duty('Cruise', {
      medium: 'fresh-water',
      chord: '4 in',
      speed: '10 kn',
      temperature: '50 F',
      loading: '500 kg/m^2',
    }),
  ];
  claude.replies.draft = () =>
    draftReply({}, { duties, settings: [setting('re', '3e5', 'Cruise'), setting('cl', '0.4', 'all')] });
  expect((await draft()).workings.slice(0, 2)).toEqual([
    'Cruise: a chord of 101.6 mm at 5.14 m/s, carrying 500 kg/m², in fresh water at 10 °C, gives Re 4e5.',
    "Cruise: Re is given outright, and is not the calculator's.",
  ]);
});

test('a draft keeps to the cap in Settings, its second try included', async () => {
  const { draft, claude, call } = await drafting(draftReply(), { spendingCap: 0.01 });
  await expect(draft()).rejects.toThrow('spending cap of $0.01. Raise it in Settings.');
  expect(claude.requests).toEqual([]);
  await call('PUT', '/settings', { spendingCap: 0.1 });
  claude.fail('disconnect');
  await expect(draft()).rejects.toThrow(/spending cap.*Counted for the attempt: \$0\.10/);
  expect(claude.requests).toHaveLength(1);
});

test('a draft under way ends when the engine closes, and needs a key', async () => {
  const { draft, claude, call, services } = await drafting();
  claude.fail('timeout');
  const stopped = expect(draft()).rejects.toThrow('Stopped.');
  await vi.waitFor(() => expect(claude.requests).toHaveLength(1));
  await call('DELETE', '/key');
  await expect(draft()).rejects.toThrow(/key/i);
  await services.close();
  await stopped;
});
