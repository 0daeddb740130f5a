import { type JSX, useState } from 'react';
import type { Advice } from '../../../src-shared/campaign/advice.ts';
import { sentencesAdded } from '../../../src-shared/campaign/expert-words.ts';
import { MAX_TEXT_LENGTH } from '../../../src-shared/campaign/method.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import { describeAuthor } from '../../../src-shared/campaign/trail.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { changeDraft, editOf } from '../../open-campaign/draft.ts';
import prose from '../../open-campaign/hypothesis/MarkedText.module.css';
import { MarkedText } from '../../open-campaign/hypothesis/MarkedText.tsx';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Block } from './Block.tsx';
import { Citations } from './Citations.tsx';
import { Claims, OwnClaimButton } from './Claims.tsx';
import { FromWords } from './FromWords.tsx';
import { regionShown } from './live-shortlist.tsx';
import { RegionChanges } from './RegionChanges.tsx';
import classes from './Review.module.css';

export function Hypothesis({ advice }: { advice: Advice }): JSX.Element {
  const store = useCampaignStore();
  const edit = useCampaign(editOf);
  const region = useCampaign(regionShown);
  const previous = useCampaign(({ live }) => live.rounds.at(-2));
  const withClaude = useCampaign(({ live }) => live.method.advisor === 'claude');
  const [comparing, setComparing] = useState(false);
  const text = edit.hypothesis ?? advice.hypothesis;
  const edited = edit.hypothesis !== undefined;
  const last = comparing && previous ? beliefOf(previous) : null;
  const actions = (
    <>
      {edited && (
        <QuietButton
          aria-label="Reset the hypothesis"
          onClick={() => changeDraft(store, { hypothesis: undefined })}
        >
          Reset
        </QuietButton>
      )}
      <OwnClaimButton />
      {previous && (
        <QuietButton
          variant={comparing ? 'light' : 'subtle'}
          aria-pressed={comparing}
          title="What changed since the last hypothesis"
          onClick={() => setComparing(!comparing)}
        >
          Since last
        </QuietButton>
      )}
    </>
  );
  return (
    <Block title="Hypothesis" note={edited ? 'edited by you' : describeAuthor(advice)} actions={actions}>
      {last ? (
        <>
          <MarkedText before={last.hypothesis} after={text} />
          <RegionChanges before={last.region} after={region} />
        </>
      ) : (
        <div className={classes.editor}>
          <div>
            <MarkedText before={advice.hypothesis} after={text} backdrop />
            <textarea
              className={prose.marked}
              aria-label="Hypothesis text"
              spellCheck={false}
              maxLength={MAX_TEXT_LENGTH}
              value={text}
              onChange={({ currentTarget }) => changeDraft(store, { hypothesis: currentTarget.value })}
            />
          </div>
        </div>
      )}
      {edited && withClaude && (
        <FromWords text={text} words={sentencesAdded(advice.hypothesis, text).join(' ')} />
      )}
      {edited && !withClaude && (
        <Hint>
          The built-in advisor is not a language model: it keeps your text but does not read it. To steer,
          edit the region.
        </Hint>
      )}
      <Claims />
      <Citations cites={advice.cites} />
    </Block>
  );
}
