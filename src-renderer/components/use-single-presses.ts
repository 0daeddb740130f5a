import { useWindowEvent } from '@mantine/hooks';
import { useRef } from 'react';

const FIRST = { capture: true };

function isOnButton({ target }: Event): boolean {
  return target instanceof Element && target.closest('button:not([data-repeats])') !== null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A double click or a held Enter presses a button once. By the second press, the place may hold Stop, the
 * next row's button or a dialog's backdrop. A button that is meant for quick repeats has `data-repeats`.
 */
export function useSinglePresses(): void {
  const pressedButton = useRef(false);
  function onClick(event: MouseEvent): void {
    if (event.detail === 1) pressedButton.current = isOnButton(event);
    else dropRepeat(event);
  }
  function dropRepeat(event: MouseEvent): void {
    if (event.detail > 1 && pressedButton.current) drop(event);
  }
  useWindowEvent('click', onClick, FIRST);
  // A second press would also take the focus from a box that the first one opened.
  useWindowEvent('mousedown', dropRepeat, FIRST);
  useWindowEvent(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && isOnButton(event) && drop(event),
    FIRST,
  );
}
