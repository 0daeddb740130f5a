import { Alert, List, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { JSX } from 'react';
import { formatCost } from '../../src-shared/format.ts';
import { Hint, InlineButton } from '../components/controls.tsx';
import { currentDraft, type Draft } from './draft.ts';
import type { Field } from './field.ts';
import { replaceDraft } from './open-files.ts';

function Lines({ title, lines }: { title: string; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <>
      <Text size="xs" fw={600}>
        {title}
      </Text>
      <List size="xs" spacing={2} mb={6} aria-label={title} style={{ overflowWrap: 'anywhere' }}>
        {lines.map((line, place) => (
          <List.Item key={place}>{line}</List.Item>
        ))}
      </List>
    </>
  );
}

/** What a problem from a description rests on, and the way back from it. */
export function AssumptionsNotice({
  described,
}: {
  described: Field<Draft['described']>;
}): JSX.Element | null {
  if (!described.value) return null;
  const { assumptions, workings, cost, before } = described.value;
  const putBack = (): void =>
    replaceDraft({ ...before, earlier: currentDraft().earlier }, 'Put back what the form held.');
  return (
    <Alert
      color="region"
      icon={<IconInfoCircle size={18} />}
      title="Drafted by Claude. Check it before you start."
      py="sm"
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={() => described.set(undefined)}
    >
      <Lines title="Claude assumed" lines={assumptions} />
      <Lines title="Foilwright worked out" lines={workings} />
      <Hint>
        Cost: {formatCost(cost)}. <InlineButton onClick={putBack}>Put back what I had</InlineButton>
      </Hint>
    </Alert>
  );
}
