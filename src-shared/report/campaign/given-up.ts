import type { CampaignState } from '../../campaign/state.ts';
import { sentences } from '../../format.ts';
import { givenUpIn } from '../../given-up/given-up.ts';
import { describeCheck, lossFigures, lossTitle } from '../../given-up/words.ts';
import { type Content, figure, table } from '../markup.ts';

export function givenUpContent(state: CampaignState): Content {
  const givenUp = givenUpIn(state);
  if (!givenUp) return null;
  const { losses } = givenUp;
  return figure(
    'What it gave up',
    sentences(
      losses.some(({ away }) => away) &&
        "Away from the operating points, the figures are XFOIL's, and each loss shows on two panellings",
      describeCheck(givenUp),
    ),
    losses.length > 0 &&
      table(losses, [
        { title: 'Loss', cell: lossTitle },
        { title: 'Baseline → best', words: true, cell: lossFigures },
      ]),
  );
}
