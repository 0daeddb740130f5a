import { type ComponentProps, useEffect, useRef } from 'react';

/** Keeps the newest text in view, and then the conclusion's first line, except while the reader has hold of the box. */
export function useFollowing(progress: unknown[]): ComponentProps<'div'> {
  const ref = useRef<HTMLDivElement>(null);
  const isHeld = useRef(false);
  useEffect(() => {
    const box = ref.current;
    if (!box) return;
    isHeld.current &&= box.matches(':hover, :focus-within');
    if (isHeld.current) return;
    box.scrollTop =
      box.querySelector<HTMLElement>(':scope > [data-conclusion]')?.offsetTop ?? box.scrollHeight;
  }, progress);
  const hold = (): void => {
    isHeld.current = true;
  };
  return { ref, tabIndex: 0, onWheel: hold, onPointerDown: hold, onKeyDown: hold };
}
