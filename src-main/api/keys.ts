/** Where a key typed into Settings is kept. */
export interface KeyStore {
  /** Whether the key outlives the process. */
  persistent: boolean;
  read(): Promise<string | null>;
  write(key: string | null): Promise<void>;
}

export type KeySource = 'environment' | 'store' | 'memory';

/** For hosts that have no system key store: a key is never written to disk in the clear. */
export function memoryKeyStore(): KeyStore {
  let held: string | null = null;
  return {
    persistent: false,
    read: async () => held,
    write: async (key) => {
      held = key;
    },
  };
}

/** A key from Settings wins, as typing one is the more deliberate act. */
export async function findKey(keys: KeyStore): Promise<{ key: string; source: KeySource } | null> {
  const typed = await keys.read();
  if (typed) return { key: typed, source: keys.persistent ? 'store' : 'memory' };
  const inherited = process.env.ANTHROPIC_API_KEY?.trim();
  return inherited ? { key: inherited, source: 'environment' } : null;
}
