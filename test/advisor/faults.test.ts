import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import { AdvisorError } from '../../src-main/advisor/contract.ts';
import type { ModelCall } from '../../src-shared/campaign/advice.ts';
import { answerWith } from '../support/brief-change.ts';
import { claudeForTest } from '../support/claude.ts';
import { regionAround } from '../support/claude-replies.ts';
import { type Fault, type RecordedRequest, STAND_IN_KEY } from '../support/claude-stand-in.ts';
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

const known = knowledge(benchmark, 5);
const designs = someDesigns(benchmark, 2);

type Charge = 'nothing' | 'as reported' | 'at most';
const chargeOf = ({ cost, atMost }: ModelCall): Charge =>
  atMost ? 'at most' : cost > 0 ? 'as reported' : 'nothing';

test.for<[Fault, RegExp, number, Charge]>([
  [307, /points to another address/, 1, 'nothing'],
  [400, /turned the request down \(400: Scripted fault/, 1, 'nothing'],
  [401, /rejected the API key/, 1, 'nothing'],
  [404, /"claude-sonnet-5-6" was not found/, 1, 'nothing'],
  [429, /rate limit/, 6, 'nothing'],
  ['spend-limit', /account has reached its spend limit.*first of the month/, 1, 'nothing'],
  [500, /service failed \(500/, 3, 'nothing'],
  [504, /service failed \(504/, 1, 'at most'],
  [529, /overloaded/, 3, 'nothing'],
  ['disconnect', /could not be reached/, 3, 'at most'],
  ['drop', /could not be reached/, 3, 'at most'],
  ['early-end', /broke off/, 3, 'at most'],
  ['overload', /overloaded/, 3, 'at most'],
  ['web-page', /Check the base URL/, 1, 'nothing'],
  ['refusal', /twice.*refusal/, 2, 'as reported'],
  ['cut-off', /twice.*cut off/, 2, 'as reported'],
  ['nonsense', /twice.*not valid JSON/, 2, 'as reported'],
])(
  '%s ends in a clear message without the key, is charged for, and the next try works',
  async ([fault, message, requests, charge]) => {
    const { claude, standIn } = await claudeOnStandIn();
    const consultation = consult(known);
    standIn.fail(fault);
    const error = await claude.advise(consultation).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AdvisorError);
    expect(error.message).toMatch(message);
    expect(standIn.requests).toHaveLength(requests);
    expect(consultation.calls.map(chargeOf)).toEqual(Array(charge === 'nothing' ? 1 : requests).fill(charge));
    expect(consultation.calls.map(({ fault }) => fault)).not.toContain(null);
    expect(consultation.log.state.callsUnderWay).toEqual([]);
    expect(inspect([error, consultation], { depth: null, maxStringLength: null })).not.toContain(
      STAND_IN_KEY,
    );
    standIn.recover();
    expect((await claude.advise(consultation)).advisor).toBe('claude');
  },
);

test('a server that cannot be reached costs nothing', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  await standIn.close();
  const consultation = consult(known);
  await expect(claude.advise(consultation)).rejects.toThrow(/could not be reached.*ECONNREFUSED/);
  expect(consultation.calls.map(chargeOf)).toEqual(['nothing']);
});

test.for<Fault>(['timeout', 'stall'])(
  'silence (%s) is named and counted, and not asked for again',
  async (fault) => {
    const { claude, standIn } = await claudeOnStandIn();
    standIn.connection.timeoutSeconds = 2;
    standIn.fail(fault);
    const consultation = consult(known);
    await expect(claude.advise(consultation)).rejects.toThrow('no answer came within 2 s');
    expect(standIn.requests).toHaveLength(1);
    expect(consultation.calls).toMatchObject([
      { atMost: true, outputTokens: standIn.requests[0].body.max_tokens },
    ]);
  },
);

test('a reply may take longer than the timeout, as long as it keeps coming', async () => {
  const { claude, standIn } = await claudeOnStandIn({ pauseSeconds: 0.25 });
  standIn.connection.timeoutSeconds = 2;
  const consultation = consult(known);
  await claude.advise(consultation);
  expect(consultation.calls[0].seconds).toBeGreaterThan(2);
});

test('a retry asks anew for the connection and the model', async () => {
  const [first, second] = [await claudeForTest(), await claudeForTest()];
  const consultation = consult(known);
  first.fail(429);
  const claude = claudeAdvisor(async () => {
    consultation.log.append({ type: 'method-changed', change: { model: 'claude-haiku-5-5' } });
    return first.requests.length === 0 ? first.connection : second.connection;
  });
  expect((await claude.advise(consultation)).model).toBe('claude-haiku-5-5');
  expect([first, second].map(({ requests }) => requests.map(({ body }) => body.model))).toEqual([
    ['claude-sonnet-5-6'],
    ['claude-haiku-5-5'],
  ]);
});

test('a Retry-After of an hour is not waited out', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  standIn.fail(429, { retryAfterSeconds: 3600 });
  await expect(claude.advise(consult(known))).rejects.toThrow('rate limit');
  expect(standIn.requests).toHaveLength(1);
});

test('a mangled key is refused unsent, and a key in any text stays out of the transcript', async () => {
  const { claude, standIn } = await claudeOnStandIn({
    replies: { question: () => answerWith(STAND_IN_KEY) },
  });
  const mangled = claudeAdvisor(async () => ({ ...standIn.connection, apiKey: 'first-half\nsecond-half' }));
  await expect(mangled.advise(consult(known))).rejects.toThrow('Paste it again');
  expect(standIn.requests).toEqual([]);
  const consultation = consult(known);
  expect(await claude.answer(consultation, `Is ${STAND_IN_KEY} right?`)).toEqual({
    answer: '[API key]',
    change: null,
  });
  expect(JSON.stringify(consultation.transcripts)).not.toContain(STAND_IN_KEY);
});

test('a bad reply is paid for, and asked for again with what was wrong', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const consultation = consult(known);
  standIn.fail('cut-off', { times: 1 });
  await claude.advise(consultation);
  expect(standIn.requests[1].prompt).toContain('could not be used: it was cut off');
  expect(consultation.calls.map(({ fault }) => fault)).toEqual([expect.stringContaining('cut off'), null]);
  expect(consultation.calls[0].cost).toBeGreaterThan(0);
});

const update =
  (bounds: object, rest: object = {}) =>
  ({ parameters }: RecordedRequest) => ({
    hypothesis: 'Fine.',
    cites: [],
    region: { ...regionAround(parameters, undefined), ...bounds },
    ...rest,
  });

test.for([
  ['allows no value for m', benchmark, update({ m: [] })],
  ['impossible value 9 for m', benchmark, update({ m: [5, 9] })],
  ['impossible value 5.2 for alpha', benchmark, update({ alpha: [5.2] })],
  ['region.t', benchmark, update({ t: undefined })],
  ['hypothesis is empty', benchmark, update({}, { hypothesis: ' ' })],
  ['cites #6', benchmark, update({}, { cites: [6] })],
  ['out of range at 0.1 to 99 for thickness', glider, update({ thickness: { min: 0.1, max: 99 } })],
  ['empty from 12.1 to 11.9 for thickness', glider, update({ thickness: { min: 12.1, max: 11.9 } })],
] as const)('an update is refused with "%s"', async ([complaint, problem, reply]) => {
  const { claude, standIn } = await claudeOnStandIn({ replies: { update: reply } });
  await expect(claude.advise(consult(knowledge(problem, 5)))).rejects.toThrow(complaint);
  expect(standIn.requests[1].prompt).toContain(complaint);
});

test.for([
  ['id 2 is missing', '{"id":1,"value":3},{"id":1,"value":4}'],
  ['3 predictions for 2', '{"id":1,"value":3},{"id":2,"value":4},{"id":2,"value":5}'],
  ['predictions.1.value', '{"id":1,"value":3},{"id":2,"value":1e999}'],
  ['predictions.1.value', '{"id":1,"value":3},{"id":2,"value":null}'],
  ['absurd', '{"id":1,"value":3},{"id":2,"value":1e308}'],
])('predictions are refused with "%s"', async ([complaint, items]) => {
  const { claude } = await claudeOnStandIn({ replies: { predict: () => `{"predictions":[${items}]}` } });
  await expect(claude.predict(consult(known), belief, designs)).rejects.toThrow(complaint);
});

test('calls under way when a sibling fails are recorded, and no further call starts', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const consultation = consult(knowledge(benchmark, 5, { predictions: 'per-design' }));
  standIn.fail(401, { times: 1 });
  standIn.replies.predict = () =>
    expect
      .poll(() => consultation.calls.length)
      .toBeGreaterThan(0)
      .then(() => {});
  await expect(claude.predict(consultation, belief, someDesigns(benchmark, 16))).rejects.toThrow('401');
  expect(standIn.requests).toHaveLength(8);
  expect(consultation.calls.filter(({ cost }) => cost > 0)).toHaveLength(7);
});

test.for([
  ['a reply', Array(3).fill({ fault: 'Stopped before the reply came.', atMost: true })],
  ['a back-off', []],
] as const)('Stop ends the wait for %s, and counts what was under way', async ([wait, counted]) => {
  const { claude, standIn } = await claudeOnStandIn({ replies: { predict: rendezvous(99) } });
  if (wait === 'a back-off') standIn.fail(429, { retryAfterSeconds: 60 });
  const stop = new AbortController();
  const consultation = consult(known, { signal: stop.signal });
  const outcome = claude.predict(consultation, belief, designs).catch((error) => error);
  await expect
    .poll(() => [standIn.requests.length, consultation.log.state.callsUnderWay.length])
    .toEqual([3, counted.length]);
  stop.abort(new Error('Stop'));
  expect(await outcome).toBe(stop.signal.reason);
  expect(consultation.calls).toMatchObject(counted);
});
