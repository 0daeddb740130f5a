import { diffWordsWithSpace } from 'diff';
import { type JSX, useMemo } from 'react';
import classes from './Review.module.css';

/** Past this many changed words the text counts as rewritten, and comparing would slow the typing. */
const MOST_CHANGES = 400;

interface MarkedTextProps {
  before: string;
  after: string;
  /** Lies exactly under a text box that holds `after`, so a deletion is only a tick. */
  backdrop?: boolean;
}

/** `after`, with what was added and taken out since `before` marked. */
export function MarkedText({ before, after, backdrop }: MarkedTextProps): JSX.Element {
  const parts = useMemo(
    () =>
      diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGES }) ?? [
        { value: before, added: false, removed: true },
        { value: after, added: true, removed: false },
      ],
    [before, after],
  );
  return (
    <div className={classes.marked} aria-hidden={backdrop}>
      {parts.map(({ value, added, removed }, place) => {
        const Tag = added ? 'ins' : removed ? 'del' : 'span';
        return <Tag key={place}>{removed && backdrop ? '' : value}</Tag>;
      })}
      {backdrop && '\u200b'}
    </div>
  );
}
