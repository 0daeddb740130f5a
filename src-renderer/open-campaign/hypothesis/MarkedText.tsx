import { type JSX, useMemo } from 'react';
import { type Stretch, stretchesOf } from './changes.ts';
import classes from './MarkedText.module.css';

interface MarkedTextProps extends Stretch {
  /** Lies exactly under a text box that holds `after`, so a deletion is only a tick. */
  backdrop?: boolean;
}

function Marked({ before, after, backdrop }: MarkedTextProps): JSX.Element | string {
  if (before === after) return after;
  if (backdrop) return after === '' ? <del /> : <ins>{after}</ins>;
  return (
    <>
      {before && <del>{before}</del>}
      {after && <ins>{after}</ins>}
    </>
  );
}

/** `after`, with what was added and taken out since `before` marked. */
export function MarkedText({ before, after, backdrop }: MarkedTextProps): JSX.Element {
  const stretches = useMemo(() => stretchesOf(before, after), [before, after]);
  return (
    <div className={classes.marked} aria-hidden={backdrop}>
      {stretches.map((stretch, place) => (
        <Marked key={place} {...stretch} backdrop={backdrop} />
      ))}
      {backdrop && '\u200b'}
    </div>
  );
}
