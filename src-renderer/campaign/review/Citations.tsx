import { UnstyledButton } from '@mantine/core';
import type { JSX } from 'react';
import { nameDesign } from '../../../src-shared/campaign/design-name.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { rowOf } from '../../open-campaign/rows.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import classes from './Review.module.css';

/** The observations that a hypothesis rests on. The values are the log's, whatever its words say. */
export function Citations({ cites }: { cites: number[] }): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const select = useCampaign((campaign) => campaign.select);
  const symbol = useObjectiveSymbol();
  const logged = cites.filter((index) => observationAt(shown, index));
  return (
    <div className={classes.citations}>
      {logged.length > 0 ? `Cites, with ${symbol} from the log` : 'It cites no observation.'}
      {logged.map((index) => {
        const { objective, standing } = rowOf(shown, index);
        return (
          <UnstyledButton
            key={index}
            title={nameDesign(shown, index)}
            data-standing={standing}
            onClick={() => select(index)}
          >
            #{index + 1} <b>{objective === null ? standing : formatObjective(objective)}</b>
            {standing === 'infeasible' && ' infeasible'}
          </UnstyledButton>
        );
      })}
    </div>
  );
}
