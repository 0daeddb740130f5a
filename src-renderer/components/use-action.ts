import { useState } from 'react';
import { notifyFailure } from './notify.tsx';

export interface Action<Inputs extends unknown[]> {
  run: (...inputs: Inputs) => Promise<void>;
  busy: boolean;
}

/** Work behind a button: `busy` while it runs, and a notification with this title if it fails. */
export function useAction<Inputs extends unknown[]>(
  failureTitle: string,
  work: (...inputs: Inputs) => unknown,
): Action<Inputs> {
  const [busy, setBusy] = useState(false);
  async function run(...inputs: Inputs): Promise<void> {
    setBusy(true);
    try {
      await work(...inputs);
    } catch (error) {
      notifyFailure(failureTitle, error);
    } finally {
      setBusy(false);
    }
  }
  return { run, busy };
}
