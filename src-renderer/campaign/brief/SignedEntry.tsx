import type { JSX } from 'react';
import { NumberEntry, type NumberEntryProps } from '../../components/NumberEntry.tsx';
import classes from './Brief.module.css';

/** A small box with a sign or a symbol before its number. Its fault is told below the lines. */
export function SignedEntry({ sign, ...entry }: NumberEntryProps & { sign: string }): JSX.Element {
  return (
    <NumberEntry
      size="xs"
      w={80}
      flex="none"
      leftSection={<span className={classes.sign}>{sign}</span>}
      leftSectionWidth={`calc(${sign.length}ch + 8px)`}
      leftSectionPointerEvents="none"
      inputWrapperOrder={['input']}
      {...entry}
    />
  );
}
