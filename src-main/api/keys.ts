import { attempt } from 'es-toolkit';
import { z } from 'zod';

const ANTHROPIC_ADDRESS = 'https://api.anthropic.com';

/** Where a key typed into Settings is kept, as one text with its address. */
export interface KeyStore {
  /** Whether the key that it holds outlives the process. */
  persistent: boolean;
  read(): Promise<string | null>;
  write(text: string | null): Promise<void>;
}

export type KeySource = 'environment' | 'store' | 'memory';

/** For hosts that have no system key store: a key is never written to disk in the clear. */
export function memoryKeyStore(): KeyStore {
  let held: string | null = null;
  return {
    persistent: false,
    read: async () => held,
    write: async (text) => {
      held = text;
    },
  };
}

/** One spelling for each address, so that two can be compared. The empty base URL is Anthropic's own. */
export function addressOf(baseUrl: string): string {
  return (URL.parse(baseUrl)?.href ?? baseUrl).replace(/\/+$/, '') || ANTHROPIC_ADDRESS;
}

/** Where requests go with this base URL in Settings. */
export function addressInForce(baseUrl = ''): string {
  return addressOf(baseUrl || (process.env.ANTHROPIC_BASE_URL?.trim() ?? ''));
}

const storedKeySchema = z.object({ key: z.string(), address: z.string() });

export interface FoundKey {
  key: string;
  /** The only address that it may be sent to. Foilwright 0.1.0 stored a key without one. */
  address?: string;
  source: KeySource;
}

export function saveKey(keys: KeyStore, key: string, address: string): Promise<void> {
  return keys.write(JSON.stringify({ key, address }));
}

/** A key from Settings wins, as typing one is the more deliberate act. */
export async function findKey(keys: KeyStore): Promise<FoundKey | null> {
  const text = await keys.read();
  if (text) {
    const [, stored] = attempt(() => storedKeySchema.parse(JSON.parse(text)));
    return { ...(stored ?? { key: text }), source: keys.persistent ? 'store' : 'memory' };
  }
  const key = process.env.ANTHROPIC_API_KEY?.trim();
  return key ? { key, address: addressInForce(), source: 'environment' } : null;
}

/** Given the source of a key that is for another address, if there is one. */
export function whyNoKey(withheld?: KeySource): string {
  if (!withheld) return 'Claude needs an API key. Set ANTHROPIC_API_KEY, or enter one in Settings.';
  return withheld === 'environment'
    ? 'Settings has a base URL that ANTHROPIC_API_KEY was not given for, so it is not sent there. Clear that base URL, enter a key for it in Settings, or set ANTHROPIC_BASE_URL to it.'
    : 'The saved key was given for another address than the base URL now in force, so it is not sent there. Enter a key for this address in Settings.';
}
