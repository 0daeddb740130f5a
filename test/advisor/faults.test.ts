import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import { AdvisorError } from '../../src-main/advisor/contract.ts';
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

test.for<[Fault, RegExp, number]>([
  [400, /turned the request down \(400: Scripted fault/, 1],
  [401, /rejected the API key/, 1],
  [404, /"claude-sonnet-5-6" was not found/, 1],
  [429, /rate limit/, 6],
  [500, /service failed \(500/, 3],
  [529, /overloaded/, 3],
  ['disconnect', /could not be reached/, 3],
  ['web-page', /Check the base URL/, 1],
  ['refusal', /twice.*refusal/, 2],
  ['cut-off', /twice.*cut off/, 2],
  ['nonsense', /twice.*not valid JSON/, 2],
])(
  '%s ends in a clear message without the key, and the next try works',
  async ([fault, message, requests]) => {
    const { claude, standIn } = await claudeOnStandIn();
    const consultation = consult(known);
    standIn.fail(fault);
    const error = await claude.advise(consultation).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AdvisorError);
    expect(error.message).toMatch(message);
    expect(standIn.requests).toHaveLength(requests);
    expect(consultation.calls.map(({ fault }) => typeof fault)).toEqual(
      requests === 2 ? ['string', 'string'] : ['string'],
    );
    expect(inspect([error, consultation], { depth: null, maxStringLength: null })).not.toContain(
      STAND_IN_KEY,
    );
    standIn.recover();
    expect((await claude.advise(consultation)).advisor).toBe('claude');
  },
);

test('a timeout is named, and the call is not repeated', async () => {
  const { standIn } = await claudeOnStandIn();
  standIn.fail('timeout');
  const consultation = consult(known);
  const advice = claudeAdvisor({ ...standIn.connection, timeoutSeconds: 0.2 }).advise(consultation);
  await expect(advice).rejects.toThrow('no answer came within 0.2 s');
  expect(consultation.calls).toHaveLength(1);
  expect(standIn.requests.length).toBeLessThan(2);
});

test('a Retry-After of an hour is not waited out', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  standIn.fail(429, { retryAfterSeconds: 3600 });
  await expect(claude.advise(consult(known))).rejects.toThrow('rate limit');
  expect(standIn.requests).toHaveLength(1);
});

test('a mangled key is refused unsent, and a key in any text stays out of the transcript', async () => {
  const { claude, standIn } = await claudeOnStandIn({
    replies: { question: () => ({ answer: STAND_IN_KEY }) },
  });
  const mangled = claudeAdvisor({ ...standIn.connection, apiKey: 'first-half\nsecond-half' });
  await expect(mangled.advise(consult(known))).rejects.toThrow('Paste it again');
  expect(standIn.requests).toEqual([]);
  const consultation = consult(known);
  expect(await claude.answer(consultation, `Is ${STAND_IN_KEY} right?`)).toBe('[API key]');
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

test('what authorize throws passes through, and what was already sent is recorded', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const cap = new Error('The cap is reached.');
  let allowed = 2;
  const authorize = () => {
    if (allowed-- <= 0) throw cap;
  };
  const consultation = consult(known, { authorize });
  await expect(claude.predict(consultation, belief, designs)).rejects.toBe(cap);
  expect([standIn.requests.length, consultation.calls.length]).toEqual([2, 2]);
});

test.for(['a reply', 'a back-off'])('Stop ends the wait for %s', async (wait) => {
  const { claude, standIn } = await claudeOnStandIn({ replies: { predict: rendezvous(99) } });
  if (wait === 'a back-off') standIn.fail(429, { retryAfterSeconds: 60 });
  const stop = new AbortController();
  const consultation = consult(known, { signal: stop.signal });
  const outcome = claude.predict(consultation, belief, designs).catch((error) => error);
  await expect.poll(() => standIn.requests.length).toBe(3);
  stop.abort(new Error('Stop'));
  expect(await outcome).toBe(stop.signal.reason);
  expect(consultation.calls.map(({ fault }) => fault)).toEqual(
    Array(3).fill('Stopped before the reply came.'),
  );
});
