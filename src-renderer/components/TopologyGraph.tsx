import { VisuallyHidden } from '@mantine/core';
import { Fragment, type JSX, type ReactNode } from 'react';
import type { Topology } from '../../src-shared/campaign/method.ts';
import { type TopologyNode, topologyNodes } from '../../src-shared/campaign/topology.ts';
import classes from './TopologyGraph.module.css';

/** Every parent of a node lies in the layer just above it. */
function layersOf(nodes: TopologyNode[]): TopologyNode[][] {
  const layers: TopologyNode[][] = [];
  for (const node of nodes) {
    const depth = layers.findIndex((layer) => layer.some(({ id }) => node.parents.includes(id))) + 1;
    layers[depth] = [...(layers[depth] ?? []), node];
  }
  return layers;
}

function Edges({ above, below }: { above: TopologyNode[]; below: TopologyNode[] }): JSX.Element {
  const centre = (layer: TopologyNode[], id: string): number =>
    (100 * (layer.findIndex((node) => node.id === id) + 0.5)) / layer.length;
  const curves = below.flatMap(({ id, parents }) =>
    parents.map((parent) => {
      const [from, to] = [centre(above, parent), centre(below, id)];
      return `M${from} 0C${from} 6 ${to} 4 ${to} 10`;
    }),
  );
  return (
    <svg className={classes.edges} viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
      <path d={curves.join('')} vectorEffect="non-scaling-stroke" />
    </svg>
  );
}

interface TopologyGraphProps {
  topology: Topology;
  /** What a node's box holds: its role to edit, or its role and proposals to read. */
  children: (node: TopologyNode) => ReactNode;
}

/** A start topology from top to bottom: each call sees the proposals of those that lead to it. */
export function TopologyGraph({ topology, children }: TopologyGraphProps): JSX.Element {
  const nodes = topologyNodes(topology);
  const layers = layersOf(nodes);
  const sources = ({ parents }: TopologyNode): string =>
    nodes
      .filter(({ id }) => parents.includes(id))
      .map(({ label }) => label)
      .join(', ');
  return (
    <fieldset aria-label={`The ${topology} graph of model calls`}>
      {layers.map((layer, depth) => (
        <Fragment key={layer[0].id}>
          {depth > 0 && <Edges above={layers[depth - 1]} below={layer} />}
          <div className={classes.layer}>
            {layer.map((node) => (
              <div key={node.id} className={classes.slot}>
                <div className={classes.node} data-final={node === nodes.at(-1) || undefined}>
                  <div className={classes.label}>{node.label}</div>
                  {depth > 0 && <VisuallyHidden>Sees {sources(node)}.</VisuallyHidden>}
                  {children(node)}
                </div>
              </div>
            ))}
          </div>
        </Fragment>
      ))}
    </fieldset>
  );
}
