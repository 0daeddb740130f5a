import { Button, type ButtonProps, NumberInput, Popover, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import { Form } from '../../components/Form.tsx';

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
export function CountButton({
  question,
  hint,
  initial,
  max,
  confirm,
  onConfirm,
  ...button
}: CountButtonProps): JSX.Element {
  const [opened, { toggle, close }] = useDisclosure();
  const [typed, setTyped] = useState<number | string>(initial);
  const valid = typeof typed === 'number' && typed >= 1 && typed <= max;
  function submit(): void {
    if (!valid) return;
    close();
    onConfirm(typed);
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
        <Form onSubmit={submit}>
          <Stack gap="xs">
            <NumberInput
              label={question}
              description={hint}
              error={!valid && `Type a number from 1 to ${max}.`}
              allowDecimal={false}
              allowNegative={false}
              value={typed}
              onChange={setTyped}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <Button type="submit" disabled={!valid}>
              {confirm}
            </Button>
          </Stack>
        </Form>
      </Popover.Dropdown>
    </Popover>
  );
}
