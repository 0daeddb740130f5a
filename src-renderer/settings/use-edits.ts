import { pickBy } from 'es-toolkit';
import { useState } from 'react';
import { type Settings, settingsChangeSchema } from '../../src-shared/settings.ts';

const CURES: Partial<Record<keyof Settings, string>> = {
  model: 'That is too long for the name of a model.',
  baseUrl: 'Give a full address, starting with https:// or http://.',
  workspaceId: 'Give the ID alone, such as wrkspc_01AbC.',
  timeoutSeconds: 'Give 1 to 3600 seconds.',
  spendingCap: 'Give an amount above 0.',
};

interface Edits {
  /** What the fields show. */
  values: Settings;
  /** What to save: only the fields that were edited. Undefined while one of them is at fault. */
  change: Partial<Settings> | undefined;
  isChanged: boolean;
  edit(part: Partial<Settings>): void;
  cure(name: keyof Settings): string | undefined;
  clear(): void;
}

/** Edits that lie over the saved settings, so that the other fields follow what is saved elsewhere. */
export function useEdits(saved: Settings): Edits {
  const [edits, setEdits] = useState<Partial<Settings>>({});
  const differing = pickBy(edits, (value, name) => value !== saved[name]);
  const { data, error } = settingsChangeSchema.safeParse(differing);
  return {
    values: { ...saved, ...edits },
    change: data,
    isChanged: Object.keys(differing).length > 0,
    edit: (part) => setEdits({ ...edits, ...part }),
    cure: (name) => (error?.issues.some(({ path }) => path[0] === name) ? CURES[name] : undefined),
    clear: () => setEdits({}),
  };
}
