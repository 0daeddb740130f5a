import { useElementSize } from '@mantine/hooks';
import { clamp, range, upperFirst } from 'es-toolkit';
import { type JSX, type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Lineage, lineageOf, nameDesign } from '../../../src-shared/campaign/design-name.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { brokenLimits } from '../../../src-shared/campaign/nearest.ts';
import { plannedDesigns } from '../../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { VERDICTS } from '../../../src-shared/claims/words.ts';
import {
  formatChange,
  formatCount,
  formatObjective,
  inSentence,
  sentences,
} from '../../../src-shared/format.ts';
import { inWords } from '../../../src-shared/problem/name-change.ts';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { placeOf, type Row, rowCount, rowOf, subjectAt } from '../../open-campaign/rows.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import classes from './Timeline.module.css';

const LINE_HEIGHT = 17;
const LINE_CHARACTERS = 30;
const SPARE_ROWS = 3;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};
const STANDINGS: Partial<Record<Row['standing'], string>> = {
  feasible: '',
  pending: 'no result yet',
  'to confirm': 'best?',
};

const optionId = (subject: Subject): string => `design-${subject}`;

/** Who chose it, unless the optimizer did as ever, and what came of the change: "you, -0.4 % on #7". */
function outcomeOf({ origin, objective, standing }: Row, { parent }: Lineage): string {
  const who = origin === 'optimizer' ? '' : origin.replace(' steered', '');
  // The limit that it breaks needs the room.
  if (!parent || standing === 'infeasible') return who;
  const before = parent.outcome.objective;
  const counts = objective !== null && ['best', 'to confirm', 'feasible', 'unchecked'].includes(standing);
  const outcome = counts && before ? `${formatChange((objective - before) / Math.abs(before))} on` : 'from';
  return `${who && `${who}, `}${outcome} ${subjectName(parent.index)}`;
}

/** A test is told by its verdict, and any other design that breaks a limit by the first, such as "breaks CM". */
function Standing({ row: { subject, standing, origin } }: { row: Row }): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const test = shown.tests.find(({ pair }) => pair.some(({ index }) => index === subject));
  if (origin === 'test' && test?.ruling && (standing === 'feasible' || standing === 'infeasible'))
    return <b data-verdict>{VERDICTS[test.ruling.verdict]}</b>;
  const observed = standing === 'infeasible' && subject !== 'baseline' && observationAt(shown, subject);
  const [broken] = observed ? brokenLimits(shown, observed) : [];
  return (
    <b>
      {broken ? `breaks ${inSentence(broken.label.split(' at ')[0])}` : (STANDINGS[standing] ?? standing)}
    </b>
  );
}

function Cells({ row, lineage }: { row: Row; lineage: Lineage | null }): JSX.Element {
  return (
    <>
      <span className={classes.number}>{row.subject === 'baseline' ? '' : `#${row.subject + 1}`}</span>
      <span className={classes.name}>
        {lineage ? upperFirst(inWords(lineage.changes, { figures: false })).replace(', ', ',\n') : row.label}
        {row.lookedUp && <span className={classes.number}> · looked up</span>}
      </span>

      <span className={classes.remark}>
        <span>{lineage ? outcomeOf(row, lineage) : row.origin}</span> <Standing row={row} />
        {row.objective !== null && (
          <data className={classes.value} value={row.objective}>
            {formatObjective(row.objective)}
          </data>
        )}
      </span>
    </>
  );
}

/** The same for every row, with room for a label that also gives angles and flaps, or for two changes. */
function rowHeightOf(state: CampaignState): number {
  const labelLines = lineageOf(state, 0)
    ? 2
    : Math.max(Math.ceil(rowOf(state, 0).label.length / LINE_CHARACTERS), 1);
  return 10 + LINE_HEIGHT * (labelLines + 1);
}

/** Only the rows in view are drawn, so a campaign of any length scrolls alike. */
function Rows(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const box = useElementSize();
  const list = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const count = rowCount(shown);
  const rowHeight = rowHeightOf(shown);
  const first = clamp(Math.floor(scrolled / rowHeight) - SPARE_ROWS, 0, count - 1);
  const end = Math.min(first + Math.ceil(box.height / rowHeight) + 2 * SPARE_ROWS, count);
  const place = selected === null ? -1 : placeOf(shown, selected);

  const reveal = useEffectEvent((subject: Subject) => {
    const top = placeOf(shown, subject) * rowHeight;
    if (box.height > 0) list.current?.scrollTo({ top: clamp(scrolled, top + rowHeight - box.height, top) });
  });
  useEffect(() => {
    if (selected !== null) reveal(selected);
  }, [selected]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') select(null);
    if (!Object.hasOwn(MOVES, event.key)) return;
    event.preventDefault();
    select(subjectAt(shown, clamp(place + MOVES[event.key], 0, count - 1)));
  }

  return (
    <div ref={box.ref} className={classes.box}>
      <div
        ref={list}
        className={classes.list}
        style={{ '--digits': String(count).length + 1 } as React.CSSProperties}
        role="listbox"
        aria-label="Designs, newest first"
        aria-activedescendant={
          selected !== null && place >= first && place < end ? optionId(selected) : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      >
        <div style={{ height: count * rowHeight, paddingTop: first * rowHeight }}>
          {range(first, end).map((at) => {
            const row = rowOf(shown, subjectAt(shown, at));
            const index = row.subject === 'baseline' ? -1 : row.subject;
            const lineage = lineageOf(shown, index);
            return (
              // biome-ignore lint/a11y: the list holds the focus and takes the keys.
              <div
                key={row.subject}
                id={optionId(row.subject)}
                className={classes.row}
                style={{ height: rowHeight }}
                role="option"
                aria-selected={at === place}
                aria-posinset={at + 1}
                aria-setsize={count}
                data-standing={row.standing}
                title={sentences(lineage && upperFirst(nameDesign(shown, index)), row.label, row.cause)}
                onClick={() => select(at === place ? null : row.subject)}
              >
                <Cells row={row} lineage={lineage} />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}

export function Timeline(): JSX.Element {
  const empty = useCampaign(({ shown }) => rowCount(shown) === 0);
  const tally = useCampaign(
    ({ shown }) => `${formatCount(shown.observations.length)} of ${formatCount(plannedDesigns(shown))}`,
  );
  return (
    <Panel
      title="Designs"
      note={tally}
      actions={<span className={classes.number}>{useObjectiveSymbol()}</span>}
      flush
    >
      {empty ? <Placeholder>None yet. The starting designs come first.</Placeholder> : <Rows />}
    </Panel>
  );
}
