import { useState } from 'react';
import { dismissFailures, notifyFailure, type Offer } from './notify.tsx';

export interface Action<Inputs extends unknown[]> {
  run: (...inputs: Inputs) => Promise<void>;
  busy: boolean;
}

/** Work behind a button: `busy` while it runs, and a notification with this title if it fails. */
export function useAction<Inputs extends unknown[]>(
  failureTitle: string,
  work: (...inputs: Inputs) => unknown,
  remedy?: Offer,
): Action<Inputs> {
  const [busy, setBusy] = useState(false);
  async function run(...inputs: Inputs): Promise<void> {
    // Beside the outcome of this try, an earlier failure would pass for it.
    dismissFailures();
    setBusy(true);
    try {
      await work(...inputs);
    } catch (error) {
      notifyFailure(failureTitle, error, remedy);
    } finally {
      setBusy(false);
    }
  }
  return { run, busy };
}
