import { z } from 'zod';
import type { StartNode } from '../../../src-shared/campaign/advice.ts';
import type { Method } from '../../../src-shared/campaign/method.ts';
import type { TopologyNode } from '../../../src-shared/campaign/topology.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { inParallel } from '../parallel.ts';
import { type Ask, paragraphs, ReplyFault, requireText, tagged } from '../question.ts';
import { describeRange, designTable, inRange, type Vocabulary } from '../vocabulary.ts';

/** As many as fit in one reply. */
const MAX_STARTS = 100;

type Roles = NonNullable<Method['roles']>;

/** The nodes whose roles the planning call must write. A lone node needs none. */
export function unassigned(nodes: TopologyNode[], roles: Roles = {}): TopologyNode[] {
  return nodes.length === 1 ? [] : nodes.filter(({ id }) => !roles[id]?.trim());
}

/** Runs any graph whose parents come before their children. A node starts once its parents have answered. */
export async function runTopology(
  ask: Ask,
  vocabulary: Vocabulary,
  nodes: TopologyNode[],
  count: number,
  written: Roles = {},
): Promise<StartNode[]> {
  if (count > MAX_STARTS) {
    throw new UserError(
      `Claude proposes at most ${MAX_STARTS} starts, not ${count}. Ask for fewer, or use Sobol starts.`,
    );
  }
  const roles = { ...written, ...(await planRoles(ask, nodes, written, count)) };
  return inParallel((schedule) => {
    const proposals = new Map<string, Promise<StartNode>>();
    const run = async ({ id, parents }: TopologyNode): Promise<StartNode> => {
      const earlier = await Promise.all(parents.flatMap((parent) => proposals.get(parent) ?? []));
      const node = { id, parents, role: roles[id] ?? '' };
      return { ...node, ...(await schedule(() => propose(ask, vocabulary, node, earlier, count))) };
    };
    for (const node of nodes) proposals.set(node.id, run(node));
    return Promise.all(proposals.values());
  });
}

async function planRoles(ask: Ask, nodes: TopologyNode[], written: Roles, count: number): Promise<Roles> {
  const open = unassigned(nodes, written).map(({ id }) => id);
  if (open.length === 0) return {};
  const graph = nodes.map(({ id, parents }) => {
    const sight = parents.length > 0 ? `sees the proposals of ${parents.join(', ')}` : 'works alone';
    return `${id} ${sight}${open.includes(id) ? '' : `. The expert wrote its role: ${written[id]}`}`;
  });
  return ask({
    purpose: 'roles',
    slot: 'roles',
    prompt: paragraphs(
      `These agents will each propose ${count} designs to evaluate first. The last one's proposal is used.`,
      tagged('agents', graph.join('\n')),
      `Write a role for each of ${open.join(', ')}: two or three sentences, addressed to the agent, that suit its place in the graph. The roles should complement each other, and each should aim at good designs, not at extremes for their own sake.`,
    ),
    schema: z.object({ roles: z.object(Object.fromEntries(open.map((id) => [id, z.string()]))) }),
    read: ({ roles }) => Object.fromEntries(open.map((id) => [id, requireText(`role of ${id}`, roles[id])])),
  });
}

function propose(
  ask: Ask,
  vocabulary: Vocabulary,
  { id, role }: Pick<StartNode, 'id' | 'role'>,
  earlier: StartNode[],
  count: number,
): Promise<Pick<StartNode, 'rationale' | 'designs'>> {
  const designSchema = z.object(
    Object.fromEntries(vocabulary.parameters.map(({ name }) => [name, z.number()])),
  );
  return ask({
    purpose: 'starts',
    slot: id,
    prompt: paragraphs(
      role && `You are ${id}. Your role:\n${tagged('role', role)}`,
      ...earlier.map((parent) =>
        tagged(
          'proposal',
          `From ${parent.id}: ${parent.rationale}\n${designTable(vocabulary, parent.designs)}`,
        ),
      ),
      earlier.length > 0 &&
        'Weigh the proposals above. Keep, change or replace their designs as you see fit.',
      `Propose exactly ${count} different designs to evaluate first. They should be likely to give a good ${vocabulary.objective}, and differ enough to teach a surrogate model the trends. Add a rationale of two or three sentences for the expert.`,
    ),
    schema: z.object({ rationale: z.string(), designs: z.array(designSchema) }),
    read({ rationale, designs }) {
      if (designs.length !== count) throw new ReplyFault(`it has ${designs.length} designs, not ${count}`);
      return { rationale, designs: designs.map((values) => readDesign(vocabulary, values)) };
    },
  });
}

/** Variables are taken as given. Features are reached from the baseline by the smallest change of shape. */
function readDesign({ parameters, space }: Vocabulary, values: Record<string, number>): Design {
  const targets: Design = {};
  for (const parameter of parameters) {
    const { name, axis } = parameter;
    if (!inRange(axis, values[name])) {
      throw new ReplyFault(
        `a design has ${name} = ${values[name]}, but ${name} is ${describeRange(parameter)}`,
      );
    }
    targets[axis.name] = values[name];
  }
  return space.moveTo(space.home, targets);
}
