import { Text } from '@mantine/core';
import type { JSX } from 'react';
import { isTopology } from '../../../src-shared/campaign/method.ts';
import { Panel } from '../../components/Panel.tsx';
import { TopologyGraph } from '../../components/TopologyGraph.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import classes from './Starts.module.css';

export function StartsGraph(): JSX.Element {
  const space = useSpace();
  const init = useCampaign(({ shown }) => shown.method.init);
  const nodes = useCampaign(({ shown }) => shown.proposedStarts?.nodes);
  return (
    <Panel
      title="How the starts were proposed"
      note="each call sees the proposals of those that lead to it"
      scroll
    >
      {isTopology(init) && (
        <TopologyGraph topology={init}>
          {({ id }) => {
            const node = nodes?.find((each) => each.id === id);
            return (
              <div className={classes.node}>
                <Text inherit>{node?.role}</Text>
                <ul>
                  {node?.designs.map((design, place) => (
                    <li key={place}>{space.label(design)}</li>
                  ))}
                </ul>
                <details>
                  <summary>Its reasons</summary>
                  {node?.rationale}
                </details>
              </div>
            );
          }}
        </TopologyGraph>
      )}
    </Panel>
  );
}
