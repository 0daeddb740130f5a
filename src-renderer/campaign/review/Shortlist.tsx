import { useDisclosure } from '@mantine/hooks';
import { unionBy } from 'es-toolkit';
import { type JSX, useRef } from 'react';
import { ideasOnOffer } from '../../../src-shared/campaign/colleague.ts';
import type { AdviceRecord } from '../../../src-shared/campaign/forecast.ts';
import { formatCount, formatNumber, formatPercent } from '../../../src-shared/format.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { useObjectiveSymbol, useSpace } from '../../open-campaign/derived.ts';
import { changeDraft, editOf, type ReviewedRound } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Block, Notice } from './Block.tsx';
import { DesignDialog } from './DesignDialog.tsx';
import { useLiveShortlist, useNextDesign } from './live-shortlist.tsx';
import { describeOptions, hasOptions, Options } from './Options.tsx';
import classes from './Shortlist.module.css';
import { ShortlistTable } from './ShortlistTable.tsx';

function describeRecord(record: AdviceRecord): string {
  const { predictionsJudged, advisorError, surrogateError, regionsJudged } = record;
  const errors =
    predictionsJudged === 0
      ? 'none judged yet'
      : `off by ${formatNumber(advisorError, 2)} over ${formatCount(predictionsJudged, 'design')}, the surrogate by ${formatNumber(surrogateError, 2)}`;
  return (
    `Claude’s record earns its predictions a weight of ${formatPercent(record.predictionWeight)} (${errors}) ` +
    `and its regions ${formatPercent(record.regionWeight)} (${regionsJudged || 'none'} judged).`
  );
}

export function Shortlist({ round }: { round: ReviewedRound }): JSX.Element {
  const store = useCampaignStore();
  const space = useSpace();
  const live = useCampaign((campaign) => campaign.live);
  const symbol = useObjectiveSymbol();
  const { shortlist, previewed, stale, error } = useLiveShortlist();
  const { candidates: ranked = [], fellBack } = shortlist ?? {};
  // Those that came during this review go last, so that no option moves.
  const candidates = unionBy(ranked, ideasOnOffer(live), ({ design }) => space.key(design));
  const ideas = candidates.filter(({ origin }) => origin === 'claude').length;
  const list = useRef<HTMLDivElement>(null);
  const showIdeas = (): void => {
    const rows = [...(list.current?.querySelectorAll('[data-origin=claude]') ?? [])];
    for (const row of rows.reverse()) row.scrollIntoView({ block: 'nearest' });
  };
  const record = useCampaign((campaign) => campaign.shortlist?.record);
  const picked = useCampaign((campaign) => editOf(campaign).design);
  const batch = useCampaign(({ live }) => Math.min(live.method.batchSize, live.remaining));
  const next = useNextDesign();
  const [typing, dialog] = useDisclosure();
  const byClaude = round.advice?.advisor === 'claude';
  const others = ranked
    .map(({ design }) => design)
    .filter((design) => !picked || space.key(design) !== space.key(picked));
  // The button for Claude's designs takes the room of the rest.
  const optionsNote = ideas > 0 ? `predicted ${symbol}` : describeOptions(live);
  const List = hasOptions(live) ? Options : ShortlistTable;
  return (
    <Block
      title={hasOptions(live) ? 'Options' : 'Shortlist'}
      note={hasOptions(live) ? optionsNote : `predicted ${symbol}, not solved`}
      actions={
        <>
          {ideas > 0 && (
            <QuietButton variant="light" color="predicted" title="Show Claude’s designs" onClick={showIdeas}>
              {ideas} from Claude
            </QuietButton>
          )}
          <QuietButton onClick={dialog.open}>Type a design…</QuietButton>
        </>
      }
    >
      {error && <Notice>{error}</Notice>}
      {fellBack && <Notice>The advised region holds no unseen design, so these come from elsewhere.</Notice>}
      {byClaude && (previewed || record) && (
        <Hint>
          {previewed || !record
            ? 'From the surrogate alone. Claude scores them when you accept.'
            : describeRecord(record)}
        </Hint>
      )}
      <div ref={list} className={classes.list} aria-busy={stale}>
        {candidates.length === 0 ? (
          <Notice>No untried design is left here. Widen or unlock the region, or type a design.</Notice>
        ) : (
          <List
            state={live}
            candidates={candidates}
            marked={[...(picked ? [picked] : []), ...others].slice(0, batch)}
            onPick={(design) => changeDraft(store, { design })}
          />
        )}
      </div>
      {typing && (
        <DesignDialog
          initial={next ?? space.home}
          onUse={(design) => changeDraft(store, { design })}
          onClose={dialog.close}
        />
      )}
    </Block>
  );
}
