import type { JSX, ReactNode } from 'react';

/** A form that Enter submits without leaving the page. */
export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }): JSX.Element {
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
