import { Text } from '@mantine/core';
import { type JSX, useMemo } from 'react';
import { isRewritten, type Stretch } from './changes.ts';
import classes from './MarkedText.module.css';
import { MarkedText } from './MarkedText.tsx';

/** The advisor's hypothesis with the expert's changes marked, or the two apart after a rewrite. */
export function DecidedHypothesis({ before, after }: Stretch): JSX.Element {
  const rewritten = useMemo(() => isRewritten(before, after), [before, after]);
  if (!rewritten) return <MarkedText before={before} after={after} />;
  return (
    <>
      <Text size="xs" c="region">
        {after === '' ? 'Deleted by the expert' : 'Rewritten by the expert'}
      </Text>
      <div className={classes.marked}>{after}</div>
      <details className={classes.details}>
        <summary>The advisor’s original</summary>
        <div className={classes.marked}>{before}</div>
      </details>
    </>
  );
}
