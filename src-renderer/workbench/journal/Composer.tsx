import { Button, Group, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { type MutationMeta, useIsMutating, useMutation } from '@tanstack/react-query';
import type { JSX, ReactNode } from 'react';
import { MAX_TEXT_LENGTH } from '../../../src-shared/campaign/method.ts';
import { useKept } from '../../components/use-kept.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import classes from './Journal.module.css';

interface ComposerProps {
  label: string;
  placeholder: string;
  verb: string;
  /** How a failure is reported. */
  meta: MutationMeta;
  /** Why nothing can be sent now. */
  obstacle?: string;
  /** Beside the button, given whether the text is on its way. */
  extra?: (busy: boolean) => ReactNode;
  onSend: (text: string) => Promise<unknown>;
  /** What was sent before. */
  children: ReactNode;
}

/** A text box over its log. The text outlasts a change of tab, and is cleared only once it is logged. */
export function Composer({
  label,
  placeholder,
  verb,
  meta,
  obstacle,
  extra,
  onSend,
  children,
}: ComposerProps): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const replaying = useCampaign(({ cursor }) => cursor !== null);
  const [text, setText] = useKept<string>(`${label}.${id}`, '');
  const hindrance = replaying ? 'This is a replay. Go to its end to write here.' : obstacle;
  const mutationKey = [label, id];
  const send = useMutation({
    mutationKey,
    meta,
    mutationFn: () => onSend(text),
    onSuccess: () => setText(''),
  });
  // By its key, as it may have been sent before a change of tab.
  const busy = useIsMutating({ mutationKey }) > 0;
  const ready = !hindrance && !busy && text.trim() !== '';
  return (
    <>
      <div className={classes.composer}>
        <Textarea
          size="xs"
          autosize
          minRows={2}
          maxRows={5}
          maxLength={MAX_TEXT_LENGTH}
          aria-label={label}
          placeholder={hindrance ?? placeholder}
          readOnly={hindrance !== undefined || busy}
          value={text}
          onChange={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={getHotkeyHandler([['mod+Enter', () => ready && send.mutate()]])}
        />
        <Group gap="xs" mt={6} justify="end" wrap="nowrap">
          {extra?.(busy)}
          <Button
            size="xs"
            variant="light"
            flex="none"
            disabled={!ready}
            loading={busy}
            onClick={() => send.mutate()}
          >
            {verb}
          </Button>
        </Group>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too. */}
      <div className={classes.log} tabIndex={0}>
        {children}
      </div>
    </>
  );
}
