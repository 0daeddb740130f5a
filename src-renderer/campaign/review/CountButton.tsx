import { Button, type ButtonProps, Popover } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import { formatCount } from '../../../src-shared/format.ts';
import { Form } from '../../components/Form.tsx';
import { NumberEntry } from '../../components/NumberEntry.tsx';

interface CountButtonProps extends ButtonProps {
  question: string;
  hint: string;
  initial: number;
  max: number;
  /** The label of the button that goes ahead. */
  confirm: string;
  onConfirm: (count: number) => void;
}

/** A button that asks "how many?" before it acts. */
export function CountButton(props: CountButtonProps): JSX.Element {
  const { question, hint, initial, max, confirm, onConfirm, ...button } = props;
  // Until something is typed, the box follows `initial`.
  const [typed, setTyped] = useState<number | null>(null);
  const [opened, { toggle, close }] = useDisclosure(false, { onOpen: () => setTyped(null) });
  const count = typed ?? Math.min(initial, max);
  const valid = Number.isInteger(count) && count >= 1 && count <= max;

  function goAhead(): void {
    if (!valid) return;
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
        <Form onSubmit={goAhead}>
          <NumberEntry
            label={question}
            description={hint}
            error={!valid && `Type a whole number from 1 to ${formatCount(max)}.`}
            kind={{ min: 1, max, whole: true }}
            value={count}
            onChange={(next = Number.NaN) => setTyped(next)}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <Button type="submit" mt="xs" fullWidth disabled={!valid}>
            {confirm}
          </Button>
        </Form>
      </Popover.Dropdown>
    </Popover>
  );
}
