import { Button, type ButtonProps, Popover, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import { formatCount } from '../../../src-shared/format.ts';
import { Form } from '../../components/Form.tsx';
import { NumberEntry } from '../../components/NumberEntry.tsx';

interface CountProps {
  question: string;
  hint: string;
  initial: number;
  max: number;
  /** The label of the button that goes ahead. */
  confirm: string;
  onConfirm: (count: number) => void;
}

function CountForm({ question, hint, initial, max, confirm, onConfirm }: CountProps): JSX.Element {
  // Until something is typed, the box follows `initial`.
  const [typed, setTyped] = useState<number | null>(null);
  const count = typed ?? Math.min(initial, max);
  const valid = Number.isInteger(count) && count >= 1 && count <= max;
  return (
    <Form onSubmit={() => valid && onConfirm(count)}>
      <Stack gap="xs">
        <NumberEntry
          label={question}
          description={hint}
          error={!valid && `Type a whole number from 1 to ${formatCount(max)}.`}
          kind={{ min: 1, max, whole: true }}
          value={count}
          onChange={(next = Number.NaN) => setTyped(next)}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button type="submit" disabled={!valid}>
          {confirm}
        </Button>
      </Stack>
    </Form>
  );
}

/** A button that asks "how many?" before it acts. */
export function CountButton(props: CountProps & ButtonProps): JSX.Element {
  const { question, hint, initial, max, confirm, onConfirm, ...button } = props;
  const [opened, { toggle, close }] = useDisclosure();
  function goAhead(count: number): void {
    close();
    onConfirm(count);
  }
  return (
    <Popover
      opened={opened}
      onDismiss={close}
      width={250}
      position="bottom-end"
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <Button {...button} onClick={toggle} />
      </Popover.Target>
      <Popover.Dropdown>
        <CountForm {...{ question, hint, initial, max, confirm }} onConfirm={goAhead} />
      </Popover.Dropdown>
    </Popover>
  );
}
