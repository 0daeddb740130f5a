import { isTopology, type Method, type Topology } from './method.ts';

/** One model call. It sees the proposals of its parents. */
export interface TopologyNode {
  id: string;
  parents: string[];
  label: string;
}

function node(label: string, parents: TopologyNode[] = []): TopologyNode {
  return { id: label.toLowerCase().replaceAll(' ', '-'), parents: parents.map(({ id }) => id), label };
}

function layer(label: string, count: number, parents: TopologyNode[] = []): TopologyNode[] {
  return Array.from({ length: count }, (_, place) => node(`${label} ${place + 1}`, parents));
}

/** Parents come before their children, and the last node's proposal is the result. */
export function topologyNodes(topology: Topology): TopologyNode[] {
  switch (topology) {
    case 'single':
      return [node('Proposer')];
    case 'diamond': {
      const proposers = layer('Proposer', 2);
      return [...proposers, node('Merger', proposers)];
    }
    case 'debate': {
      const proposers = layer('Proposer', 3);
      const revisers = layer('Reviser', 3, proposers);
      return [...proposers, ...revisers, node('Merger', revisers)];
    }
    case 'tournament': {
      const proposers = layer('Proposer', 4);
      const mergers = [node('Merger 1', proposers.slice(0, 2)), node('Merger 2', proposers.slice(2))];
      return [...proposers, ...mergers, node('Final merger', mergers)];
    }
  }
}

/** The nodes that can be given a role. Sampled starts have none. */
export function nodeIds(init: Method['init']): string[] {
  return isTopology(init) ? topologyNodes(init).map(({ id }) => id) : [];
}
