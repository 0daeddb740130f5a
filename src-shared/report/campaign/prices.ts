import type { CampaignState } from '../../campaign/state.ts';
import { pricesIn } from '../../prices/price.ts';
import { priceInWords, pricesInWords, priceTitle } from '../../prices/words.ts';
import { type Content, figure, note, table } from '../markup.ts';

export function pricesContent(state: CampaignState): Content {
  const prices = pricesIn(state) ?? [];
  const why = pricesInWords(state).note;
  if (prices.length === 0) return why && note(why);
  return figure(
    'What each limit costs',
    'Predicted, and not solved: the best design on the surrogate, with one limit eased at a time.',
    table(prices, [
      { title: 'Limit', cell: priceTitle },
      { title: 'Predicted price', words: true, cell: (price) => priceInWords(state.problem, price) },
    ]),
  );
}
