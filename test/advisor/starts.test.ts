import { expect, test } from 'vitest';
import { estimateUsage } from '../../src-main/advisor/estimate.ts';
import type { Topology } from '../../src-shared/campaign/method.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { defaultReply } from '../support/claude-replies.ts';
import { benchmark, claudeOnStandIn, consult, glider, knowledge, rendezvous } from './fixtures.ts';

const three = (name: string) => [1, 2, 3].map((place) => `${name}-${place}`);

const GRAPHS: Record<Exclude<Topology, 'single'>, Record<string, string[]>> = {
  diamond: { 'proposer-1': [], 'proposer-2': [], merger: ['proposer-1', 'proposer-2'] },
  debate: {
    ...Object.fromEntries(three('proposer').map((id) => [id, []])),
    ...Object.fromEntries(three('reviser').map((id) => [id, three('proposer')])),
    merger: three('reviser'),
  },
  tournament: {
    ...Object.fromEntries([...three('proposer'), 'proposer-4'].map((id) => [id, []])),
    'merger-1': ['proposer-1', 'proposer-2'],
    'merger-2': ['proposer-3', 'proposer-4'],
    'final-merger': ['merger-1', 'merger-2'],
  },
};

test.for(['diamond', 'debate', 'tournament'] as const)(
  '%s plans roles, then calls its graph',
  async (init) => {
    const graph = GRAPHS[init];
    const proposers = Object.values(graph).filter((parents) => parents.length === 0).length;
    const { claude, standIn } = await claudeOnStandIn({ replies: { starts: rendezvous(proposers) } });
    const consultation = consult(
      knowledge(benchmark, 0, { init, strategy: 'gp-only', startModel: 'claude-opus-4-6' }),
    );
    const nodes = await claude.proposeStarts(consultation, 5);

    const [planning, ...calls] = standIn.requests;
    const seen = calls.map(({ prompt }) => [
      prompt.match(/Stand-in role for ([\w-]+)/)?.[1],
      [...prompt.matchAll(/<proposal>\nFrom ([\w-]+)/g)].map(([, id]) => id),
    ]);
    expect(planning.purpose).toBe('roles');
    expect(seen).toHaveLength(Object.keys(graph).length);
    expect(Object.fromEntries(seen)).toEqual(graph);
    expect(nodes.map(({ id, parents }) => [id, parents])).toEqual(Object.entries(graph));
    expect(nodes.at(-1)?.designs).toHaveLength(5);
    expect(new Set(consultation.calls.map(({ model }) => model))).toEqual(new Set(['claude-opus-4-6']));
    expect(estimateUsage(benchmark, consultation.known.method).calls).toBe(standIn.requests.length);
  },
);

test('single makes one call', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const nodes = await claude.proposeStarts(consult(knowledge(benchmark, 0, { init: 'single' })), 3);
  expect(standIn.requests.map(({ purpose }) => purpose)).toEqual(['starts']);
  expect(nodes).toMatchObject([{ id: 'proposer', role: '' }]);
});

test('written roles win, and with all of them written nothing is planned', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const run = (roles: Record<string, string>) =>
    claude.proposeStarts(consult(knowledge(benchmark, 0, { init: 'diamond', roles })), 5);
  const nodes = await run({ 'proposer-1': ' ', merger: 'Be bold.' });
  expect(nodes.map(({ role }) => role)).toEqual([
    'Stand-in role for proposer-1.',
    'Stand-in role for proposer-2.',
    'Be bold.',
  ]);
  expect(standIn.requests.splice(0)[3].prompt).toContain('<role>\nBe bold.\n');
  await run(Object.fromEntries(topologyNodes('diamond').map(({ id }) => [id, 'Be careful.'])));
  expect(standIn.requests.map(({ purpose }) => purpose)).toEqual(['starts', 'starts', 'starts']);
});

test('a failed node stops its children, and its sibling is still recorded', async () => {
  const { claude, standIn } = await claudeOnStandIn();
  const consultation = consult(knowledge(benchmark, 0, { init: 'diamond' }));
  standIn.fail(401, { times: 1, purpose: 'starts' });
  await expect(claude.proposeStarts(consultation, 5)).rejects.toThrow('401');
  expect(consultation.calls.map(({ purpose }) => purpose)).toEqual(['roles', 'starts', 'starts']);
});

test.for([
  ['1 designs, not 2', [{ m: 2, p: 4, t: 12, alpha: 5 }]],
  ['t = 40', Array(2).fill({ m: 2, p: 4, t: 40, alpha: 5 })],
] as const)('starts are refused with "%s"', async ([complaint, designs]) => {
  const { claude } = await claudeOnStandIn({ replies: { starts: () => ({ rationale: '', designs }) } });
  const consultation = consult(knowledge(benchmark, 0, { init: 'single' }));
  await expect(claude.proposeStarts(consultation, 2)).rejects.toThrow(complaint);
});

test("starts given in a designer's terms become CST shapes with those features", async () => {
  const space = designSpace(glider);
  const wanted = { ...space.measure(space.baseline?.design ?? {}), thickness: 11, camber: 2.5 };
  const { claude } = await claudeOnStandIn({
    replies: { starts: (request) => ({ ...Object(defaultReply(request)), designs: [wanted] }) },
  });
  const [{ designs }] = await claude.proposeStarts(consult(knowledge(glider, 0, { init: 'single' })), 1);
  const { thickness, camber } = space.measure(designs[0]);
  expect(thickness).toBeCloseTo(11, 1);
  expect(camber).toBeCloseTo(2.5, 1);
});
