import { Fragment, type JSX, memo, useMemo } from 'react';
import type { Deliberation, Turn } from '../../../src-shared/campaign/deliberation.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { ChangeThumbnail } from '../../components/ChangeThumbnail.tsx';
import { useCampaign } from '../store.ts';
import { CallLine } from './CallLine.tsx';
import classes from './Deliberation.module.css';

/** What Claude said and the tools that it used, in order. A draft is drawn over the best of that time. */
export const Turns = memo(function Turns({ seq, turns }: Pick<Deliberation, 'seq' | 'turns'>): JSX.Element {
  const log = useCampaign((campaign) => campaign.log);
  const then = useMemo(() => log.stateAt(seq), [log, seq]);
  const space = designSpace(then.problem);
  const from = bestOrNearest(then)?.design ?? space.home;
  const drawn = ({ text, calls }: Turn, turn: number): JSX.Element => (
    <Fragment key={turn}>
      {text && <p className={classes.said}>{text}</p>}
      {calls.map((call, place) => (
        <CallLine
          key={place}
          call={call}
          drawing={call.draft && <ChangeThumbnail space={space} from={from} to={call.draft} width={48} />}
        />
      ))}
    </Fragment>
  );
  return <>{turns.map(drawn)}</>;
});
