import {
  Anchor,
  type AnchorProps,
  Button,
  type ButtonProps,
  Group,
  Text,
  type TextProps,
} from '@mantine/core';
import type { ComponentProps, JSX, ReactNode } from 'react';
import { Link } from 'wouter';

/** Small grey text that explains what stands beside it. */
export function Hint(props: TextProps & ComponentProps<'p'>): JSX.Element {
  return <Text size="xs" c="dimmed" {...props} />;
}

/** A lesser action, as in a panel's heading. */
export function QuietButton(props: ButtonProps & ComponentProps<'button'>): JSX.Element {
  return <Button size="compact-xs" variant="subtle" {...props} />;
}

/** An action within a sentence. */
export function InlineButton(props: AnchorProps & ComponentProps<'button'>): JSX.Element {
  return <Anchor component="button" inherit underline="always" {...props} />;
}

export function LinkButton(props: ButtonProps & { href: string }): JSX.Element {
  return <Button component={Link} variant="default" {...props} />;
}

export function SettingsLink({ children }: { children: string }): JSX.Element {
  return (
    <Anchor component={Link} href="/settings" inherit underline="always">
      {children}
    </Anchor>
  );
}

interface DialogButtonsProps {
  mt?: string;
  onCancel: () => void;
  /** The button that goes ahead. */
  children: ReactNode;
}

export function DialogButtons({ mt, onCancel, children }: DialogButtonsProps): JSX.Element {
  return (
    <Group justify="end" gap="xs" mt={mt}>
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
      {children}
    </Group>
  );
}
